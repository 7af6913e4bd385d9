import errno
import json
import multiprocessing
import os
import re
import signal
import time
from itertools import count

import pytest

from aircraft.catalogue.items import load_catalogue
from aircraft.catalogue.swapping import swap
from aircraft.edits.geometry import set_span
from aircraft.edits.parts import add_part, remove_part, rename_part
from aircraft.edits.templates import from_template
from aircraft.edits.values import set_at, set_value
from aircraft.edits.weights import set_total_mass
from aircraft.registry import AIRCRAFT
from aircraft.spawn import load_bundle
from components.base.errors import InputError
from engine.analysis.report import inspect_aircraft
from engine.hangar.comparison import compare
from engine.hangar.differences import differences
from engine.hangar.inspector import Inspector
from engine.hangar.storage import hangar_names
from engine.hangar.workbench import Workbench
from tests.support import entity_of, source_of

SPAN = ("entities", 1, "surface", "span_m")


def span_of(source):
    return source["entities"][1]["surface"]["span_m"]


def flown_span_m(name="trainer"):
    return load_bundle(name).entities[1].surface.span_m


def kept_spans_m(bench):
    return [span_of(revision.source) for revision in bench.history.revisions() if revision.source]


def applied(*spans_m):
    bench = Workbench("trainer")
    for span_m in spans_m:
        bench.edit(set_at, SPAN, span_m)
        bench.apply()
    return bench


def test_undo_and_redo():
    bench = Workbench("trainer")
    bench.edit(set_at, SPAN, 0.8)
    bench.edit(set_at, SPAN, 0.83)
    assert span_of(Workbench("trainer").source) == 0.83
    bench.undo()
    assert span_of(bench.source) == 0.8
    bench.undo()
    assert (bench.is_changed, bench.can_undo) == (False, False)
    bench.redo()
    assert span_of(Workbench("trainer").source) == 0.8


def test_an_invalid_draft_survives_and_is_not_applied():
    bench = Workbench("trainer")
    bench.edit(set_at, SPAN, 0.9)
    bench.edit(set_at, SPAN, "wide")
    Workbench("glider").edit(set_at, SPAN, 0.6)
    bench = Workbench("trainer")
    assert (span_of(bench.source), bench.problem.steps) == ("wide", SPAN)
    assert bench.bundle.entities[1].surface.span_m == 0.9
    for refused in (bench.apply, lambda: bench.edit(set_total_mass, 2)):
        with pytest.raises(InputError, match=r"entity 'wing', key 'surface\.span_m'"):
            refused()
    assert (flown_span_m(), bench.history.revisions()) == (0.7, [])


def test_a_bundled_aircraft_is_never_overwritten_and_can_be_restored():
    original = AIRCRAFT.find("trainer")
    text = original.read_bytes()
    bench = Workbench(original)
    bench.edit(set_at, SPAN, 0.8)
    assert bench.apply().label == "wing: surface.span_m 0.7 → 0.8"
    assert flown_span_m() == 0.8
    with pytest.raises(InputError, match="among the bundled"):
        bench.export(original)
    bench.edit(set_at, SPAN, 0.9)
    bench.restore_bundled()
    assert (flown_span_m(), bench.is_changed, bench.poll()) == (0.7, False, None)
    assert kept_spans_m(bench) == [0.9, 0.8, 0.7]
    assert original.read_bytes() == text


def test_restoring_keeps_the_draft():
    bench = applied(0.8, 0.9)
    bench.edit(set_at, SPAN, -1)
    bench.restore(bench.history.revisions()[1])
    assert (span_of(bench.source), flown_span_m()) == (0.8, 0.9)
    assert kept_spans_m(bench) == [-1, 0.9, 0.8, 0.7]


def test_an_export_needs_no_other_file(tmp_path):
    Workbench("glider").export(tmp_path / "out.json")
    assert '"sd7037"' not in (tmp_path / "out.json").read_text()
    assert load_bundle(tmp_path / "out.json") == load_bundle("glider").self_contained()


@pytest.mark.parametrize("name", ["../x", "CON", "a/../../b", "C:\\x", "..", "nul.txt", "TRAINER"])
def test_a_name_stays_inside_the_users_folder(name, home):
    bench = Workbench.create(from_template("wing"), name)
    assert bench.name in hangar_names()
    assert Workbench.create(bench.source, name).name != bench.name
    Workbench(bench.name).apply()
    assert bench.path.parent == home / "aircraft"
    assert bench.name.split(".")[0] not in ("con", "nul", "", "trainer")
    assert list(home.parent.iterdir()) == [home]


def test_a_file_changed_by_hand_is_followed_and_nothing_is_lost(tmp_path):
    path = tmp_path / "mine.json"
    path.write_text(json.dumps(source_of("trainer")))
    bench = Workbench(path)
    bench.edit(set_at, SPAN, 0.9)
    path.write_text("{ oops")
    assert "not valid JSON" in bench.poll()
    text = "// by hand\n" + json.dumps(set_at(source_of("trainer"), SPAN, 0.75))
    path.write_text(text)
    assert "Your draft is in the history" in bench.poll()
    assert (span_of(bench.source), bench.is_changed, bench.poll()) == (0.75, False, None)
    bench.undo()
    bench.apply()
    assert flown_span_m(path) == 0.9
    assert text in [revision.text for revision in bench.history.revisions()]


def test_two_games_lose_nothing_of_each_others():
    one, other = Workbench("trainer"), Workbench("trainer")
    one.edit(set_at, SPAN, 0.8)
    other.edit(set_at, SPAN, 0.9)
    assert kept_spans_m(one) == [0.8]
    one.apply()
    with pytest.raises(InputError, match="Nothing was applied"):
        other.apply()
    other.undo()
    other.apply()
    assert "Reloaded" in one.poll()
    assert span_of(one.source) == 0.9
    assert [each.kind for each in one.history.revisions()].count("apply") == 2


def test_a_damaged_draft_or_revision_is_reported_and_kept(home):
    bench = applied(0.8)
    (home / "hangar" / "trainer" / "draft.json").write_text('{"format": 1, "sou')
    (bench.history.folder / "0123456789abcdef.json").write_text("[")
    bench = Workbench("trainer")
    assert "is damaged" in bench.poll()
    bench.edit(set_at, SPAN, 0.9)
    assert bench.history.revisions()[0].text == '{"format": 1, "sou'
    assert len(bench.history.problems) == 1


def test_histories_merge_by_revision_and_refuse_conflicts(tmp_path, monkeypatch):
    path = tmp_path / "history.json"
    assert applied(0.8, 0.9).history.export(path) == 3
    monkeypatch.setenv("PROPWASH_HOME", str(tmp_path / "elsewhere"))
    bench = Workbench("trainer")
    bench.checkpoint("Mine")
    assert (bench.history.merge(path), bench.history.merge(path)) == (3, 0)
    exported = json.loads(path.read_text())
    first = exported["revisions"][0]
    for last, cause in ((first | {"label": "x"}, "differs"), (first | {"id": "../x"}, "digits")):
        path.write_text(json.dumps(exported | {"revisions": [first | {"id": "0" * 16}, last]}))
        with pytest.raises(InputError, match=cause):
            bench.history.merge(path)
    assert kept_spans_m(Workbench("trainer")) == [0.7, 0.9, 0.8, 0.7]


def test_differences_in_words():
    old = source_of("trainer") | {"provenance": {}}
    new = rename_part(remove_part(old, "radio"), "fin", "keel") | {"name": "New"}
    new = set_value(add_part(new, "camera"), "wing.controls[0].travel_deg", 20)
    assert differences(old, new) == [
        'name "Trainer" → "New"',
        "wing: surface.controls[0].travel_deg 16 → 20",
        "Renamed fin to keel",
        "Removed radio",
        "Added camera",
    ]


def failing_at(number, fail, real):
    calls = count(1)
    return lambda *arguments: fail(*arguments) if next(calls) >= number else real(*arguments)


def half_written_and_killed(descriptor):
    os.ftruncate(descriptor, 100)
    os.kill(os.getpid(), signal.SIGKILL)


def edit_and_apply_until_killed(write):
    os.fsync = failing_at(write, half_written_and_killed, os.fsync)
    applied(1.0)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize(("write", "draft_m"), [(1, 0.9), (2, 1.0), (3, 1.0)])
def test_a_kill_in_the_middle_of_each_write_loses_nothing_saved(write, draft_m):
    before = applied(0.8, 0.9).history.revisions()
    game = multiprocessing.get_context("fork").Process(
        target=edit_and_apply_until_killed, args=(write,)
    )
    game.start()
    game.join()
    assert game.exitcode == -signal.SIGKILL
    bench = Workbench("trainer")
    assert (bench.history.revisions()[-3:], bench.history.problems) == (before, [])
    assert (flown_span_m(), span_of(bench.source), bench.poll()) == (0.9, draft_m, None)


@pytest.mark.parametrize("write", [1, 2, 3])
def test_a_full_disk_loses_nothing_and_says_so(write, home, monkeypatch):
    def full(descriptor):
        os.ftruncate(descriptor, 100)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    bench = applied(0.8, 0.9)
    before = bench.history.revisions()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing_at(write, full, os.fsync))
        bench.edit(set_at, SPAN, 1.0)
        assert bool(bench.save_error) == (write == 1)
        with pytest.raises(InputError, match="No space left"):
            bench.apply()
    assert Workbench("trainer").history.revisions()[-3:] == before
    assert (flown_span_m(), list(home.rglob("*.part"))) == (0.9, [])
    bench.close()
    assert (span_of(Workbench("trainer").source), bench.save_error) == (1.0, None)


def test_the_inspector_answers_for_the_newest_draft_and_a_swap_is_compared():
    bench, inspector, answers = Workbench("trainer"), Inspector(), []
    before = inspect_aircraft(bench.bundle)
    for name in ("3S 850 mAh", "3S 1300 mAh", "3S 4000 mAh"):
        bench.edit(swap, "battery", load_catalogue().find("battery", name))
        inspector.ask(bench.bundle)
    deadline_s = time.monotonic() + 300
    while not inspector.is_current and time.monotonic() < deadline_s:
        answers += [inspector.report] if inspector.poll() else []
        time.sleep(0.02)
    inspector.close()
    assert answers == [inspect_aircraft(bench.bundle)]
    changes = {change.label: change for change in compare(before, inspector.report)}
    assert changes["Mass"].cells()[-1] == "+135 g"
    for label in ("Centre of gravity", "Static thrust", "Endurance"):
        assert changes[label].after > changes[label].before


@pytest.mark.parametrize("text", ["{ oops", "{}", '{"entities": 3}'])
def test_a_ruined_copy_of_a_bundled_aircraft_opens_and_can_be_restored(text, home):
    (home / "aircraft").mkdir(parents=True)
    (home / "aircraft" / "trainer.json").write_text(text)
    bench = Workbench("trainer")
    assert bench.bundle.name == "Trainer"
    with pytest.raises(InputError):
        bench.edit(rename_part, "keel", "fin")
    bench.restore_bundled()
    assert (flown_span_m(), bench.problem, bench.is_changed) == (0.7, None, False)
    assert text in [revision.text for revision in bench.history.revisions()]


def test_keys_in_another_letter_case_can_be_edited(tmp_path):
    source = source_of("trainer") | {"provenance": {"Mass": {"status": "sourced"}}}
    path = tmp_path / "loud.json"
    path.write_text(re.sub(r'"\w+":', lambda key: key[0].title(), json.dumps(source)))
    assert Workbench(path).source == source


def test_applying_over_a_hand_written_file_says_once_where_its_comments_went(tmp_path):
    path = tmp_path / "mine.json"
    path.write_text("// Weighed on Sunday\n" + json.dumps(from_template("trainer")))
    workbench, news = Workbench(path), []
    for span_m in (1.5, 1.6):
        workbench.edit(set_span, span_m)
        workbench.apply()
        news.append(workbench.poll())
    assert "no comments" in news[0]
    assert news[1] is None
    assert "Sunday" in workbench.history.revisions()[-1].text


def test_a_file_in_the_wrong_encoding_is_kept_with_its_accents(home):
    (home / "aircraft").mkdir(parents=True)
    (home / "aircraft" / "trainer.json").write_bytes("// Pesé à 3°\n{}".encode("cp1252"))
    bench = Workbench("trainer")
    bench.restore_bundled()
    assert "// Pesé à 3°\n{}" in [revision.text for revision in bench.history.revisions()]


def with_battery_of(capacity_mah, path):
    source = json.loads(path.read_text())
    entity_of(source, "battery")["battery"]["capacity_mah"] = capacity_mah
    path.write_text(json.dumps(source))


@pytest.mark.parametrize("draft_format", [1, 2])
def test_a_file_that_was_changed_while_a_draft_waited_is_taken_up(home, draft_format):
    bench = applied(0.8)
    bench.edit(set_at, SPAN, 0.9)
    if draft_format == 1:
        draft = home / "hangar/trainer/draft.json"
        draft.write_text(json.dumps({"format": 1, "source": bench.source}))
        os.utime(draft, (0, 0))
    assert span_of(Workbench("trainer").source) == 0.9
    with_battery_of(3300, bench.path)

    bench = Workbench("trainer")
    assert "Your draft is in the history" in bench.poll() and 0.9 in kept_spans_m(bench)
    bench.apply()
    assert entity_of(source_of("trainer"), "battery")["battery"]["capacity_mah"] == 3300
    bench.undo()
    assert span_of(bench.source) == 0.9 == span_of(Workbench("trainer").source)


def test_apply_does_not_undo_a_change_to_a_linked_file(tmp_path):
    source = source_of("trainer")
    entity_of(source, "motor")["motor"] = "motor.json"
    (tmp_path / "plane.json").write_text(json.dumps(source))
    (tmp_path / "motor.json").write_text('{"kv": 1000}')
    bench = Workbench(tmp_path / "plane.json")
    bench.edit(set_at, SPAN, 0.9)
    (tmp_path / "motor.json").write_text('{"kv": 1200}')
    with pytest.raises(InputError, match=r"Nothing was applied\. Reloaded"):
        bench.apply()
    assert entity_of(bench.source, "motor")["motor"] == {"kv": 1200} and 0.9 in kept_spans_m(bench)


@pytest.mark.parametrize(
    "schema", ["/home/ann/s.json", "file:///home/ann/s.json", r"C:\ann\s.json"]
)
def test_an_exported_history_has_none_of_the_users_paths(tmp_path, schema):
    (motor := tmp_path / "ann/motor.json").parent.mkdir()
    motor.write_text('{"kv": 1000}')
    source = {"$schema": schema} | source_of("trainer")
    entity_of(source, "motor")["motor"] = {"from": str(motor)}
    (path := motor.with_name("plane.json")).write_text(f"// 3 m/s\n{json.dumps(source)}")
    bench = Workbench(path)
    bench.edit(set_at, ("$schema",), schema + "5")
    bench.apply()
    assert bench.history.export(tmp_path / "shared.json") == 2
    bench.export(tmp_path / "alone.json")
    shared = (tmp_path / "shared.json").read_text()
    assert not re.search(r"\bann\b", shared + (tmp_path / "alone.json").read_text())
    assert "motor.json" in shared and "// 3 m/s" in shared
    assert bench.history.merge(tmp_path / "shared.json") == 0
