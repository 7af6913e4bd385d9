from tests.aircraft.importing import designs


def test_a_model_from_openvsp_is_opened_in_the_unit_that_is_chosen(builder, tmp_path):
    (tmp_path / "a.vsp3").write_text(designs.model(designs.vsp_wing("Wing", (2.5, 1, 1))))
    builder.start("edit", "trainer")
    builder.click("Import")
    builder.enter("path", "a.vsp3")
    builder.read("for a span of 5 m")
    builder.click("unit", "ft")
    builder.read("its span is 1.52 m")
    builder.desktop.look("unit")
    builder.click("Open as a new aircraft")
    assert builder.part("Wing")["surface"]["span_m"] == 0.762
