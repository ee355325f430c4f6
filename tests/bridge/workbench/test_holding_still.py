"""Nothing that the GM has typed, opened or compared is lost, and nothing acts unseen."""

from playwright.sync_api import expect

from support.duel import HEAVY_BLOWS
from support.workbench import (
    add_chart,
    box,
    choose_action,
    die,
    enter,
    figure,
    fill_in,
    give_dice,
    is_in_view,
    press,
    unfold,
)

CONTRAST = """element => {
  const paint = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const lightness = (colour, opacity) => {
    Object.assign(paint, { fillStyle: colour, globalAlpha: opacity }).fillRect(0, 0, 1, 1);
    const pixel = [...paint.getImageData(0, 0, 1, 1).data];
    const [r, g, b] = pixel.map((each) => ((each / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const back = lightness(getComputedStyle(element.closest("figure, .panel")).backgroundColor, 1);
  const text = lightness(getComputedStyle(element).color, getComputedStyle(element).opacity);
  return Math.max(back / text, text / back);
}"""


def test_a_chart_is_added_only_when_it_is_chosen(page):
    fill_in(page)
    menu, choices = page.get_by_label("Add a chart"), page.locator("#more-odds li")
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp", "a"):
        menu.press(key)
    expect(choices.first).to_contain_text("Target health afterwards")
    menu.press("Escape")
    expect(choices).to_have_count(0)
    menu.press("i")
    menu.press("m")
    expect(choices).to_have_text(["Aim"])
    menu.press("ArrowDown")
    menu.press("Tab")
    expect(page.locator("#charts h3")).to_have_text(["Hit", "Damage", "Aim"])
    expect(menu).to_have_value("")
    press(page, "Remove the chart of Aim")
    expect(page.locator("#charts h3")).to_have_text(["Hit", "Damage"])
    expect(page.locator("#odds")).to_be_focused()


def test_tab_takes_the_highlighted_entry_and_escape_closes_the_list(page):
    weapon, choices = box(page, "weapon"), page.locator("[data-path=weapon] [role=option]")
    weapon.press_sequentially("long")
    expect(choices).to_have_count(1)
    weapon.press("Escape")
    expect(choices).to_have_count(0)
    weapon.press("b")
    expect(choices).to_have_count(1)
    weapon.press("ArrowDown")
    weapon.press("Tab")
    expect(weapon).to_have_value("Longbow")


def test_two_tabs_keep_their_own_inputs_and_charts(page):
    fill_in(page)
    other = page.context.new_page()
    other.goto(page.url)
    expect(box(other, "target.health")).to_have_value("20")
    enter(box(other, "target.health"), "50")
    add_chart(other, "target health")
    expect(figure(other, "target.health")).to_have_text("45.1 on average")
    add_chart(page, "aim")
    for tab, health, added in ((page, "20", "Aim"), (other, "50", "Target health")):
        tab.reload()
        expect(box(tab, "target.health")).to_have_value(health)
        expect(tab.locator("#charts h3")).to_have_text(["Hit", "Damage", added])


def test_a_value_for_a_renamed_field_input_or_option_can_be_cleared(page, save):
    rules = "extend record fighter field luck: whole = 0 marked usual\noption zeal: whole = 0\n"
    rules += "in strike input feint: whole = 0 marked usual"
    save(rules)
    fill_in(page)
    unfold(page, "[data-key=options]")
    for path in ("target.luck", "feint", "zeal"):
        enter(box(page, path), "3")
    save(rules.replace("luck", "fate").replace("feint", "ruse").replace("zeal", "vim"))
    clear = page.get_by_role("button", name="Clear")
    for left in (3, 2, 1):
        expect(clear).to_have_count(left)
        clear.first.press("Enter")
    expect(figure(page, "hit")).to_have_text("70%")


def test_real_dice_and_overrides_are_kept_in_view_until_a_reset(page, save):
    fill_in(page)
    give_dice(page, aim_roll="15")
    expect(page.locator(".hb-dice label:visible")).to_have_text(["Aim roll 1D20", "Damage roll 2D6"])
    unfold(page, "[data-path=weapon]")
    enter(box(page, "weapon.damage"), "10D6")
    box(page, "guard").press("d")
    expect(page.locator(".hb-dice label:visible")).to_have_text(
        ["Aim roll 1D20", "Damage roll 10D6", "Guard roll 1D20"]
    )
    unfold(page, "[data-path=weapon]")
    expect(page.locator("[data-path=weapon] summary").first).to_have_text("Details (1 set)")

    page.reload()
    expect(box(page, "weapon.damage")).to_be_visible()
    choose_action(page, "F")
    expect(page.locator(".hb-dice")).to_be_hidden()
    page.keyboard.press("ArrowUp")
    expect(die(page, "aim_roll")).to_be_visible()
    save("in strike shared roll luck_roll = D4 rule lucky add luck_roll to damage")
    expect(die(page, "luck_roll")).to_be_visible()
    expect(die(page, "aim_roll")).to_have_value("15")

    page.get_by_role("button", name="Reset").dblclick()
    press(page, "Reset")
    for each in (die(page, "aim_roll"), box(page, "weapon"), box(page, "target.health")):
        expect(each).to_have_value("")
    press(page, "Undo")
    expect(die(page, "aim_roll")).to_have_value("15")
    expect(box(page, "weapon.damage")).to_have_value("10D6")


def test_a_save_leaves_the_focus_the_folds_and_the_comparison(page, save):
    fill_in(page)
    press(page, "Roll")
    for fold in ("#outcome", "[data-of=damage]", "[data-path=weapon]", "[data-path=target]"):
        unfold(page, fold)
    folds = "[...document.querySelectorAll('details')].map((each) => each.open)"
    box(page, "weapon.damage").press_sequentially("2D6")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#charts")).to_have_attribute("aria-busy", "false")
    before = page.evaluate(folds)

    save(HEAVY_BLOWS)
    expect(figure(page, "damage")).to_have_text("6.3 on average was 4.9")
    expect(page.locator("#outcome h2")).to_have_text("Strike: the same dice, under the saved rules")
    save(f"{HEAVY_BLOWS}\n# A remark.\naction rest")
    expect(page.locator("#action option")).to_have_count(3)
    expect(page.locator("#charts")).to_have_attribute("aria-busy", "false")
    expect(figure(page, "damage")).to_have_text("6.3 on average was 4.9")
    assert page.evaluate(folds) == before
    page.keyboard.type("1")
    expect(box(page, "weapon.damage")).to_have_value("2D16")


def test_a_mistake_is_shown_at_its_box(page):
    fill_in(page)
    give_dice(page, aim_roll="25")
    unfold(page, ".hb-dice")
    press(page, "Roll")
    expect(die(page, "aim_roll")).to_be_focused()
    expect(page.locator("[data-roll=aim_roll] .hb-problem")).to_contain_text("cannot total 25")
    enter(die(page, "aim_roll"), "")

    unfold(page, "[data-key=options]")
    for path, wrong, right in (
        ("target.health", "plenty", "20"),
        ("weapon", "", "Sabre"),
        ("edge", "9", ""),
    ):
        enter(box(page, path), wrong)
        enter(die(page, "aim_roll"), "15")
        press(page, "Roll")
        expect(box(page, path)).to_be_focused()
        expect(box(page, path)).to_have_attribute("aria-invalid", "true")
        assert is_in_view(page.locator(f"[data-path='{path}'] .hb-problem"))
        enter(box(page, path), right)
    expect(page.locator(".hb-fault")).to_have_count(0)


def test_a_broken_bar_shows_which_way_it_moved(page, save):
    fill_in(page)
    save("in strike rule steady add 1 to aim")
    broken = page.locator("[data-of=damage] .cut")
    expect(broken.locator("b")).to_have_text("25%was 30%")
    now, before = (broken.locator(f".{side}").bounding_box()["height"] for side in ("now", "before"))
    assert now < before - 8


def test_fold_labels_can_be_read_and_nothing_covers_the_focus(page, save):
    fill_in(page)
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert min(each.evaluate(CONTRAST) for each in page.locator("summary:visible").all()) >= 4.5

    box(page, "target.health").focus()
    save("in strike\n" + "".join(f"rule r{n} add 1 to damge\n" for n in range(6)))
    expect(page.get_by_role("link", name="Mistakes")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert is_in_view(box(page, "target.health"))
    page.locator("[data-of=damage] summary").focus()
    for _ in range(12):
        page.keyboard.press("Shift+Tab")
        assert is_in_view(page.locator(":focus"))
