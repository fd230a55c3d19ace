package drive_test

import "testing"

func TestAListWithNoRolesIsPickedFromByItsWords(t *testing.T) {
	const (
		choose = `locator: {selector: "#x"}, actuation: select`
		towns  = `<p id="p">Bern</p><ul id="x" items><li id="a">Lima Heights</li><li id="b">Lima</li><li id="c" disabled>Rome</li></ul>`
	)
	play(t, []driveCase{
		{"the item with just those words", choose, towns, `Lima`, "click b", ""},
		{"several", choose, towns, `[Lima, "Lima Heights"]`, "click b, click a", ""},
		{"a later one is missing", choose, towns, `[Lima, Oslo]`, "click b", "unobservable VALUE_DIFFERS"},
		{"a later one is disabled", choose, towns, `[Lima, Rome]`, "click b", "unobservable VALUE_DIFFERS"},
		{"the first is missing", choose, towns, `[Oslo, Lima]`, "", "refused ELEMENT_NOT_FOUND"},
		{"words that are elsewhere on the page", choose, towns, `Bern`, "", "refused ELEMENT_NOT_FOUND"},
		{"a disabled item", choose, towns, `Rome`, "", "refused ELEMENT_DISABLED"},
		{"words that showed before it was opened", choose, `<p id="p">Bern</p><div id="x" clickable/>`, `Bern`, "click x", "refused ELEMENT_NOT_FOUND"},
	})
}
