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


def test_an_import_is_given_power_and_wheels_with_add(builder, tmp_path):
    (tmp_path / "a.xml").write_text(designs.XFLR5)
    builder.start("edit", "trainer")
    builder.click("Import")
    builder.enter("path", "a.xml")
    builder.click("Open as a new aircraft", "Add", "Motor")
    builder.read("Fitted battery and motor")
    builder.click("Add", "Tricycle gear")
    builder.read("main-wheel, of guessed sizes. Its weight counted that already")
    builder.look("equipped")
    assert builder.part("main-wheel")["position_m"][2] > 0.1
