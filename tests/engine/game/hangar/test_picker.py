from engine.game.hangar import picker


def test_the_name_that_is_offered_for_saving_is_not_one_in_use(tmp_path, monkeypatch):
    monkeypatch.setattr(picker, "browsing_start", lambda: tmp_path)

    def offered():
        return picker.Picker("Export", "", print, "trainer.json")._typed

    assert offered() == "trainer.json"
    (tmp_path / "trainer.json").touch()
    assert offered() == "trainer-2.json"
