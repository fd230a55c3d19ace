package drive_test

import (
	"testing"

	"footfall/core/graph"
	"footfall/sensor/internal/fakepage"
)

func TestEveryActuationIsDriven(t *testing.T) {
	r := start(t, false, onePage(bound("it", clickSave, "")), `{}`, "")
	for _, actuation := range graph.Actuations {
		control := graph.Control{Kind: "element", Locator: &graph.Locator{}, To: &graph.Locator{}, Actuation: actuation}
		if !r.Drives(&graph.Action{Control: control}) {
			t.Errorf("%s is not driven", actuation)
		}
	}
	if r.Drives(&graph.Action{Control: graph.Control{Kind: "element", Locator: &graph.Locator{}, Actuation: "drag"}}) {
		t.Error("a drag to nowhere is driven")
	}
}

func TestPointerGestures(t *testing.T) {
	const markup = `<button id="a">A</button><button id="b">B</button>`
	const dragA = `locator: {role: button, name: A}, actuation: drag, `
	play(t, []driveCase{
		{name: "a right click", binding: `locator: {role: button, name: A}, actuation: rightclick`, markup: markup, touches: "hover a, rightDown a, focus a, rightUp a"},
		{name: "a drag", binding: dragA + `to: {role: button, name: B}`, markup: markup, touches: "compare a, hover a, grip a, focus a, carry a, drop a, compare a"},
		{name: "a drag to what is not there", binding: dragA + `to: {role: button, name: C}`, markup: markup, outcome: "refused ELEMENT_NOT_FOUND"},
	})
}

func TestADragCannotEndWhereAGatedOneDoes(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		to := func(name string) string {
			return `locator: {role: button, name: Card}, actuation: drag, to: {role: button, name: ` + name + `}`
		}
		actions := bound("bin", to("Bin"), "confirm: true") + bound("sneak", to("Bin"), "") + bound("file", to("Done"), "")
		r := start(t, late, onePage(actions), `{}`, `<button id="c">Card</button><button>Bin</button><button>Done</button>`)
		r.want(r.fire("p.sneak", ""), "", "refused ELEMENT_GUARDED")
		r.want(r.fire("p.file", ""), "compare c, hover c, grip c, focus c, carry c, drop c, compare c", "performed")
	})
}

func TestAnUploadCannotUseAGatedInput(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		const binding = `locator: {selector: "#f"}, actuation: upload`
		r := start(t, late, onePage(bound("import", binding, "confirm: true")+bound("sneak", binding, "")), `{}`, `<input id="f" type="file" hidden=""/>`)
		r.want(r.fire("p.sneak", "payload: {name: a, text: b}"), "findChooser f", "refused ELEMENT_GUARDED")
	})
}
