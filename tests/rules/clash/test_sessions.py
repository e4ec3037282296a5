"""Undo, saving and the menu, as the window uses them."""

from simulator.fight import menu
from simulator.files import shipped
from simulator.files.fights import load_fight, save_fight
from simulator.rules.clash.declaration import SYSTEM
from tests.rules.clash.kit import STOCK, attack, blue, conditions, red, script


def test_a_fight_is_saved_and_undone_in_the_middle_of_a_clash(tmp_path):
    play = script(blue(main_hand="dagger", carried=["bow"]), red(gifts=["ward"]))
    play.do(attack("grapple"), "Damage", "Vigor", 12, 8).begin(attack(), "Magic: ward", 4)
    question = play.question
    save_fight(play.session, tmp_path / "fight.json")
    play.session = load_fight(tmp_path / "fight.json")
    play.session.typed = True
    assert play.question == question and question.notation == "2d20kl1"
    play.go_on(9, 11)
    assert conditions(play, "B") == ("grappled", "warded") and play["A"].pack == (1,)
    for _ in range(3):
        play.session.undo()
    assert play["B"].response and conditions(play, "B") == ("grappled",)
    assert play.go_on("Damage", 12, 9, 11, 4)["B"].hp == 14


def test_every_offer_has_a_preview_whoever_is_the_target():
    kit = {**STOCK["Duelist"], "name": "A", "gifts": ["fire", "storm", "ward"], "carried": ["shield"]}
    play = script(blue(**kit), red(), red(7, 2, "C"), blue(0, 1, "D"))
    for target in range(-1, 4):
        offers = menu.offers(play.fight, target)
        assert len({offer.label for offer in offers}) == len(offers)
        for offer in offers:
            preview = menu.preview(play.fight, offer.action)
            attacks = offer.action.kind in ("attack", "charge", "two_weapons") and offer.aim != "cell"
            assert (preview.odds is not None) == (attacks and not offer.refusal), offer.label


def test_the_manual_names_every_key_and_order():
    manual = shipped.manual("clash")
    fields = [*SYSTEM.settings, *SYSTEM.sheet, *[field for each in SYSTEM.catalogues for field in each.fields]]
    fields += [inner for field in fields if field.key != "then" for inner in field.fields]
    assert [each.key for each in (*fields, *SYSTEM.orders) if f"`{each.key}`" not in manual] == []
