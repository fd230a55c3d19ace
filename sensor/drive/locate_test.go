package drive_test

import (
	"strings"
	"testing"

	"footfall/sensor/internal/fakepage"
)

const saveButton = `<button id="save">Save</button>`

func TestOnlyOneUsableElementIsActedOn(t *testing.T) {
	const hidden, disabled, covered = `<button hidden>Save</button>`, `<button disabled>Save</button>`, `<button covered>Save</button>`
	play(t, []driveCase{
		{"one", clickSave, saveButton + `<button>Save all</button>`, "", "click save", ""},
		{"one among the unusable", clickSave, hidden + disabled + saveButton + covered, "", "click save", ""},
		{"none", clickSave, `<a href="">Save</a>`, "", "", "refused ELEMENT_NOT_FOUND"},
		{"two", clickSave, saveButton + saveButton, "", "", "refused ELEMENT_AMBIGUOUS"},
		{"too many to weigh", clickSave, saveButton + strings.Repeat(disabled, 200), "", "", "refused ELEMENT_AMBIGUOUS"},
		{"disabled", clickSave, disabled + hidden, "", "", "refused ELEMENT_DISABLED"},
		{"hidden", clickSave, hidden, "", "", "refused ELEMENT_HIDDEN"},
		{"covered", clickSave, covered, "", "", "refused ELEMENT_HIDDEN"},
	})
}

func TestAnElementIsWaitedForAsLongAsItsActionSays(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for _, c := range []struct {
			more             string
			comesAt          float64
			touches, outcome string
		}{
			{"", 900, "click save", "performed"},
			{"", 1100, "", "refused ELEMENT_NOT_FOUND"},
			{"verifyWithinMs: 2000", 1900, "click save", "performed"},
			{"verifyWithinMs: 100", 200, "", "refused ELEMENT_NOT_FOUND"},
		} {
			r := start(t, late, onePage(bound("it", clickSave, c.more)), `{}`, ``)
			r.Host.After(c.comesAt, func() { r.Append("body", saveButton) })
			r.want(r.fire("p.it", ""), c.touches, c.outcome)
		}
	})
}

func TestAnElementThatTheAppReplacesIsFoundAgain(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for _, c := range []struct {
			on               string
			removed          bool
			touches, outcome string
		}{
			{"hover save", false, "click save", "performed"},
			{"focus save", false, "click save", "performed"},
			{"hover save", true, "hover save", "refused ELEMENT_NOT_FOUND"},
			// What leaves when it is pressed has acted, and must not be pressed twice.
			{"down save", false, "hover save, down save", "performed"},
			{"focus save", true, "hover save, down save, focus save", "performed"},
		} {
			r := start(t, late, onePage(bound("it", clickSave, "")), `{}`, saveButton)
			r.On[c.on] = func() { r.Redraw("save") }
			if c.removed {
				r.On[c.on] = func() { r.Remove("save") }
			}
			r.want(r.fire("p.it", ""), c.touches, c.outcome)
		}
	})
}

func TestARowsControlIsLookedUpInItsRowOrInWhatItsOpenerBringsUp(t *testing.T) {
	const remove = `locator: {name: Delete}, actuation: click, opener: {locator: {role: button, name: More}}`
	definition := `{pages: {p: {areas: {list: {repeats: true, rows: {selector: li, key: {attribute: id}}, actions: {` + bound("it", remove, "") + `}}}}}}`
	const item, other = `<button id="item">Delete</button>`, `<button id="other">Delete</button>`
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for _, c := range []struct {
			name, rowA, rowB, elsewhere string
			opens                       map[string]string
			touches, outcome            string
		}{
			{"showing already", other, item, "", nil, "click item", "performed"},
			{"opened in the row", other, "", "", map[string]string{"b": item}, "click more, click item", "performed"},
			{"opened elsewhere", other, "", other, map[string]string{"body": item}, "click more, click item", "performed"},
			{"what the opener controls comes first", "", "", "", map[string]string{"menu": item, "body": other}, "click more, click item", "performed"},
			{"never another row's", "", "", other, map[string]string{"a": other}, "click more", "refused ELEMENT_NOT_FOUND"},
		} {
			t.Run(c.name, func(t *testing.T) {
				r := start(t, late, definition, `{}`, `<li id="a"><button>More</button>`+c.rowA+`</li>`+
					`<li id="b"><button id="more" controls="menu">More</button>`+c.rowB+`</li><div id="menu"/>`+c.elsewhere)
				r.On["up more"] = func() {
					for id, markup := range c.opens {
						r.Append(id, markup)
					}
				}
				r.want(r.fire("p.list.it", "instance: b"), c.touches, c.outcome)
			})
		}
	})
}

func TestATabIsFoundByItsPanelOrItsName(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		for _, c := range [][4]string{
			{`{}`, `<a id="yes" role="tab">Past Orders</a>`, "click yes", "performed"},
			{`{does: History}`, `<a id="yes" role="tab">History</a>`, "click yes", "performed"},
			{`{element: {selector: #panel}}`, `<a id="yes" role="tab" controls="panel">2</a><div id="panel" hidden/>`, "click yes", "performed"},
			{`{element: {role: tabpanel, name: Earlier}}`, `<a id="yes" role="tab">Earlier</a>`, "click yes", "performed"},
			{`{element: {role: tabpanel, nameMatches: '* orders'}}`, `<a id="icon" role="tab"/>`, "", "refused ELEMENT_NOT_FOUND"},
		} {
			r := start(t, late, `{pages: {p: {tabs: {past-orders: `+c[0]+`}, actions: {it: {does: It, binding: {kind: tab, target: p.past-orders}}}}}}`,
				`{}`, `<a id="no" role="tab">Profile</a>`+c[1])
			r.want(r.fire("p.it", ""), c[2], c[3])
		}
	})
}
