"""A limit on a rate: a token bucket."""

import math


class TokenBucket:
    def __init__(self, per_s: float, most: float) -> None:
        self._per_s, self._most = per_s, most
        self._left, self._at_s = most, -math.inf

    def has_any(self, now_s: float) -> bool:
        self._left = min(self._left + (now_s - self._at_s) * self._per_s, self._most)
        self._at_s = now_s
        return self._left > 0

    def spend(self, amount: float) -> None:
        """It may go into debt, which takes time to pay."""
        self._left -= amount

    def grants(self, now_s: float, amount: float = 1.0) -> bool:
        if is_granted := self.has_any(now_s):
            self.spend(amount)
        return is_granted
