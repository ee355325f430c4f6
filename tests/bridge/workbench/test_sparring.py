"""Playing out a few blows in the form."""

from playwright.sync_api import expect

from support.duel import HEAVY_BLOWS
from support.workbench import add_chart, box, die, enter, figure, fill_in, give_dice, press, unfold

SHOOTING = "in strike rule shooting when weapon.arrows exists subtract 1 from weapon.arrows"


def keeper(page):
    return page.locator("#moves [data-key=keep]")


def test_changes_are_kept_once_and_can_be_undone(page, save):
    save(SHOOTING)
    fill_in(page, weapon="Longbow")
    give_dice(page, aim_roll="15", damage_roll="7")
    press(page, "Roll")
    keeper(page).dblclick()
    expect(box(page, "target.health")).to_have_value("13")
    expect(box(page, "weapon")).to_have_value("Longbow")
    expect(box(page, "weapon.arrows")).to_have_value("11")

    press(page, "Roll again")
    expect(page.locator("#outcome")).to_contain_text("13 → 6")
    press(page, "Keep the changes")
    expect(keeper(page)).to_have_text("Kept in the form")
    expect(keeper(page)).to_be_focused()
    page.reload()
    expect(box(page, "target.health")).to_have_value("6")
    save(SHOOTING + HEAVY_BLOWS)
    expect(page.locator("#moves")).to_contain_text("from before the save")
    press(page, "Undo")
    expect(box(page, "weapon.arrows")).to_have_value("11")
    press(page, "Keep the changes")
    expect(box(page, "target.health")).to_have_value("4")


def test_a_roll_is_not_kept_in_a_form_that_has_moved_on(page):
    fill_in(page)
    give_dice(page, aim_roll="15")
    press(page, "Roll")
    expect(keeper(page)).to_be_enabled()
    enter(box(page, "target.health"), "90")
    expect(keeper(page)).to_be_disabled()
    expect(page.locator("#moves")).to_contain_text("The form has changed since this roll.")


def test_several_targets_and_a_follow_up_on_one_of_them(page):
    fill_in(page)
    for count in (2, 3):
        press(page, "Add a target")
        expect(box(page, f"target@{count}.health")).to_have_value("20")
    enter(box(page, "target@3.health"), "5")
    box(page, "guard@3").press("d")
    give_dice(page, **{"aim_roll": "15", "damage_roll": "3 4", "guard_roll@3": "2"})
    expect(die(page, "guard_roll@1")).to_be_hidden()
    press(page, "Remove target 2")
    expect(box(page, "target@2.health")).to_have_value("5")
    expect(die(page, "guard_roll@2")).to_have_value("2")
    add_chart(page, "target health")
    expect(figure(page, "target@2.health")).to_have_text("-2 on average")

    press(page, "Roll")
    page.get_by_role("button", name="Let it fester").dblclick()
    expect(page.locator("#outcome h2")).to_have_text("Fester: a trial roll")
    expect(page.locator("#outcome")).to_contain_text("-2 → -3")
    press(page, "Keep the changes")
    expect(box(page, "target.health")).to_have_value("-3")
    page.reload()
    press(page, "Back to Strike")
    expect(box(page, "target@1.health")).to_have_value("13")
    expect(box(page, "target@2.health")).to_have_value("-3")
    expect(page.get_by_role("button", name="Let it fester (taken)")).to_be_disabled()

    press(page, "Remove target 1")
    expect(box(page, "target.health")).to_have_value("-3")
    expect(box(page, "guard")).to_have_value("dodge")


def test_a_change_deep_in_a_catalogue_entry_keeps_the_rest_of_it(page, house, save):
    (house / "catalog").mkdir(exist_ok=True)
    entry = "{name: Witch, health: 30, charm: {power: 4, uses: 3}}"
    (house / "catalog" / "folk.yaml").write_text(f"type: fighter\nentries: [{entry}]")
    save(
        "in strike rule warding when target.charm exists "
        "subtract 1 from target.charm.uses subtract target.charm.power from damage"
    )
    enter(box(page, "target"), "Witch")
    enter(box(page, "weapon"), "Sabre")
    give_dice(page, aim_roll="15", damage_roll="3 4")
    unfold(page, ".hb-dice")
    for health, uses in (("27", "2"), ("24", "1")):
        press(page, "Roll")
        expect(keeper(page)).to_be_enabled()
        press(page, "Keep the changes")
        expect(box(page, "target.health")).to_have_value(health)
        expect(box(page, "target.charm.uses")).to_have_value(uses)


LUCK = """
choices limb = arm, leg
extend record fighter
  field limbs: whole for each limb = 10
in strike
input push_luck: yes/no = no
  "Spend luck?"
  marked actor_choice
  shown when aim so far < 10
rule lucky
  when push_luck and aim so far < 10
  add 20 to aim
  subtract 1 from target.limbs[leg]
"""


def test_a_choice_after_the_roll_keeps_the_dice_and_a_member_keeps_the_others(page, save):
    save(LUCK)
    fill_in(page)
    page.locator("[data-path=target] .hb-more").evaluate_all(
        "all => all.forEach((fold) => (fold.open = true))"
    )
    enter(box(page, "target.limbs.from"), "7")
    give_dice(page, aim_roll="2")
    press(page, "Roll")
    expect(page.locator("#moves")).to_contain_text("Spend luck?")
    seed = page.locator("#outcome .heading .hint").inner_text()
    press(page, "Yes")
    expect(page.locator("#outcome")).to_contain_text("7 → 6")
    expect(page.locator("#outcome .heading .hint")).to_have_text(seed)
    press(page, "Keep the changes")
    expect(box(page, "target.limbs.leg")).to_have_value("6")
    expect(box(page, "target.limbs.arm")).to_have_attribute("placeholder", "7")
