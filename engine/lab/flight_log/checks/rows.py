"""Which rows line up with the header."""

from engine.lab.flight_log.parsed_log import ParsedLog


def drop_misfits(log: ParsedLog) -> None:
    table, is_radio = log.table, log.kind == "radio"
    named = max((place + 1 for place, name in enumerate(table.names) if name), default=0)
    first_line, first = table.rows[0]
    filled = max(place + 1 for place, cell in enumerate(first) if cell)
    if is_radio and (filled > named or len(first) < named):
        # Some releases of OpenTX name other switches than they log. Those come after the sticks.
        log.warnings.append(
            f"Line {first_line} has {filled} cells, but the header has {named}. They are matched "
            "from the left, so check the ranges, and name any that is wrong by its number, as in "
            "--column throttle=7."
        )
        named = filled
    # A logger writes every cell, but people leave out blank ones at the end of a row.
    least = min(len(first), named + 1) if log.kind in ("radio", "blackbox") else 0
    fits = [len(cells) >= least and not (named and any(cells[named:])) for _, cells in table.rows]
    if not fits[0] or (not is_radio and 2 * sum(fits) < len(fits) and not least):
        raise table.overlong_error(*table.rows[fits.index(False)])
    last_line, last = table.rows[-1]
    is_cut = len(fits) > 2 and len(last) < min(len(first), len(table.rows[-2][1]))
    if misfits := [place for place, fit in enumerate(fits[: len(fits) - is_cut]) if not fit]:
        line, cells = table.rows[misfits[0]]
        cause = (
            "A sensor was found or deleted while the radio was logging. Start a new log after that."
            if is_radio
            else "A column was added, a number has a decimal comma, or the file is damaged."
        )
        log.warnings.append(
            f"Line {line} has {'fewer' if len(cells) < least else 'more'} cells than the header, "
            f"so it is left out with all like it: {len(misfits):,} of {len(fits):,} rows. {cause}"
        )
    if is_cut:
        fits[-1] = False
        log.warnings.append(f"Line {last_line}, the last, is cut short, so it is left out.")
    log.keep_rows(place for place, fit in enumerate(fits) if fit)
