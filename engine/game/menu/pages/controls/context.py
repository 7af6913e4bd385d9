"""What the pages for the controls share."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from systems.input.controller import Controller
from systems.input.controllers import Controllers
from systems.input.profile import Profile
from systems.render.menu.controls.monitor import Monitor, Sight
from systems.render.menu.rows import Page
from systems.render.menu.state import Menu


@dataclass(frozen=True)
class ControlsContext:
    menu: Menu
    controllers: Controllers

    def opener[**P](
        self, page: Callable[P, Page], *arguments: P.args, **options: P.kwargs
    ) -> Callable[[], None]:
        return lambda: self.menu.open(page(*arguments, **options))

    def monitor(self, shown: Callable[[], Controller | None]) -> Monitor:
        def sight() -> Sight:
            controller, mode = shown(), self.controllers.setup.stick_mode
            if controller is None:
                return Sight(None, Profile(), mode)
            return Sight(controller.device, controller.profile, mode)

        return Monitor(sight)

    def with_the_sticks(self, page: Page) -> Page:
        """While this page is up, controllers don't drive the menu."""
        self.controllers.drives_menus = False

        def give_back() -> None:
            self.controllers.drives_menus = True
            self.controllers.wait_for_release()

        return replace(page, on_close=give_back)


class Subject:
    """The device that a page is about, followed through unplugging and plugging in again."""

    def __init__(self, context: ControlsContext, controller: Controller) -> None:
        self.context, self.identity, self._last = context, controller.device.identity, controller

    @property
    def controller(self) -> Controller:
        self._last = self.context.controllers.plugged.get(self.identity, self._last)
        return self._last

    @property
    def profile(self) -> Profile:
        return self.controller.profile

    def store(self, profile: Profile | None) -> None:
        self.controller.adopt(profile or self.controller.device.guess)  # it may be unplugged
        self.context.controllers.set_profile(self.identity, profile)

    def change(self, **values: object) -> None:
        self.store(self.profile.changed(**values))

    def monitor(self) -> Monitor:
        return self.context.monitor(lambda: self.controller)
