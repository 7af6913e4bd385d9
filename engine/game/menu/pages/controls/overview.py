"""The first page for the controls: who flies, and the way to everything else."""

from functools import partial

from engine.game.menu.pages.controls.bindings import keys_page, switch_row
from engine.game.menu.pages.controls.context import ControlsContext, Subject
from engine.game.menu.pages.controls.device import device_page, status
from engine.game.menu.pages.controls.ports import ports_page
from engine.game.menu.pages.controls.rates import preset_name, rates_page
from systems.input.actions import Action
from systems.input.controllers import Controllers
from systems.input.controls_file import AUTOMATIC, KEYBOARD
from systems.input.pilot_input import PilotInput
from systems.input.stick_modes import LAYOUTS
from systems.render.menu.rows import Button, Choice, Heading, Page, Row, Text


def pilot_name(controllers: Controllers) -> str:
    return controllers.pilot.device.name if controllers.pilot else "Keyboard"


def overview_page(context: ControlsContext, pilot_input: PilotInput) -> Page:
    controllers = context.controllers

    def rows() -> list[Row]:
        buddy = controllers.plugged.get(controllers.setup.buddy or "")
        return [
            Button(
                "Fly with",
                context.opener(_pilot_page, context),
                pilot_name(controllers),
                help="The keys go on working beside any controller.",
            ),
            Button(
                "Rates and trims",
                context.opener(rates_page, pilot_input),
                preset_name(pilot_input).capitalize(),
                help="Kept for each aircraft.",
            ),
            Choice(
                "Stick mode",
                controllers.setup.stick_mode,
                lambda mode: controllers.change(stick_mode=mode),
                {mode: f"Mode {mode}" for mode in LAYOUTS},
                help="It moves the sticks of gamepads and the keyboard. A radio has its own "
                "mode, and this only tells the drawings.",
            ),
            Button("Keys", context.opener(keys_page, context), help="Change what each key does."),
            Button(
                "Serial ports",
                context.opener(ports_page, context),
                help="An Arduino bridge, or an iBUS, SBUS or CRSF receiver.",
            ),
            Button(
                "Buddy box",
                context.opener(_buddy_page, context),
                buddy.device.name if buddy else "Unplugged" if controllers.setup.buddy else "None",
                help="A second controller that takes over while its switch is held.",
            ),
            Heading("Devices"),
            *(
                Button(
                    controller.device.name,
                    context.opener(device_page, context, controller),
                    status(controllers, controller),
                    help=controller.problem or "Calibrate it, test it and bind its switches.",
                )
                for controller in controllers.plugged.values()
            ),
            *([Text(controllers.trouble, is_warning=True)] if controllers.trouble else []),
        ]

    monitor = context.monitor(lambda: controllers.pilot)
    return Page("Controls", rows, monitor, on_close=controllers.file.save)


def _pilot_page(context: ControlsContext) -> Page:
    controllers = context.controllers

    def option(name: str, identity: str, value: str = "", help: str = "") -> Row:
        choose = partial(controllers.change, pilot=identity)
        return Button(name, choose, value, is_marked=identity == controllers.setup.pilot, help=help)

    def rows() -> list[Row]:
        chosen = controllers.setup.pilot
        is_absent = chosen not in (AUTOMATIC, KEYBOARD, *controllers.plugged)
        return [
            option("Automatic", AUTOMATIC, help="The first controller that is ready, or the keys."),
            option("Keyboard", KEYBOARD),
            *(
                option(each.device.name, identity, status(controllers, each), each.problem)
                for identity, each in controllers.plugged.items()
            ),
            *[option(chosen, chosen, "Unplugged")] * is_absent,
        ]

    return Page("Fly with", rows, context.monitor(lambda: controllers.pilot))


def _buddy_page(context: ControlsContext) -> Page:
    controllers = context.controllers

    def option(name: str, identity: str | None) -> Row:
        choose = partial(controllers.set_buddy, identity)
        return Button(name, choose, is_marked=identity == controllers.setup.buddy)

    def rows() -> list[Row]:
        devices = (each.device for name, each in controllers.plugged.items() if name != "mouse")
        found = [
            Text("Choose the instructor's controller. It flies while its switch is held."),
            option("None", None),
            *(option(device.name, device.identity) for device in devices),
        ]
        if buddy := controllers.buddy:
            found += [Heading("Its switch"), switch_row(Subject(context, buddy), Action.TAKE_OVER)]
            found += [Text(buddy.problem, is_warning=True)] if buddy.problem else []
        return found

    return Page("Buddy box", rows, context.monitor(lambda: controllers.buddy or controllers.pilot))
