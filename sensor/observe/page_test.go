package observe_test

import (
	"strings"
	"testing"

	"footfall/core/tools/mapedit"
	"footfall/sensor/protocol"
)

func (b *tab) confirm(yes bool) {
	b.signal(protocol.Signal{Kind: protocol.DialogOpened, Dialog: "confirm", Text: "Sure?"})
	b.signal(protocol.Signal{Kind: protocol.DialogClosed, Declined: !yes})
}

func TestAFireIsJudgedAtRest(t *testing.T) {
	playAll(t, []scenario{
		{"a dead button", rowCheck, func(b *tab, save func(func())) {
			save(nothing)
			b.after(900, "pending")
			b.after(200, "refused VERIFY_FAILED")
		}},
		{"a dead button in a hidden tab", rowCheck, func(b *tab, save func(func())) {
			b.Hidden = true
			save(nothing)
			b.after(1100, "unobservable NOT_SEEN")
		}},
		{"the wait counts from the answer", rowCheck, func(b *tab, save func(func())) {
			save(b.post)
			b.wait(5000)
			b.reply(200)
			b.after(900, "pending")
			b.show(row)
			b.after(50, "performed")
		}},
		{"a dialog that is left open", "", func(b *tab, save func(func())) {
			save(func() { b.signal(protocol.Signal{Kind: protocol.DialogOpened, Dialog: "confirm"}) })
			b.after(20_000, "pending")
			b.signal(protocol.Signal{Kind: protocol.DialogClosed})
			b.post()
			b.reply(200)
			b.after(300, "performed")
		}},
		{"a dismissed dialog", "", func(b *tab, save func(func())) {
			save(func() { b.confirm(false) })
			b.after(300, "refused DIALOG_DISMISSED")
			b.wantSeen(`{dialogs: [{kind: confirm, text: 'Sure?', dismissed: true}]}`)
		}},
		{"a download", "", func(b *tab, save func(func())) {
			save(func() { b.signal(protocol.Signal{Kind: protocol.Downloading, Path: "/notes.csv"}) })
			b.after(50, "performed")
		}},
		{"a blocked tab", "", func(b *tab, save func(func())) {
			save(func() { b.signal(protocol.Signal{Kind: protocol.TabOpened, Path: "/help", Declined: true}) })
			if strings.HasSuffix(b.t.Name(), "driven") {
				b.after(1100, "refused NEEDS_PERSON")
			} else {
				b.after(1100, "unobservable NOT_SEEN")
			}
		}},
		{"a write that waits for Undo to go", rowCheck, func(b *tab, save func(func())) {
			save(func() { b.show(row + undo) })
			b.after(4000, "pending")
			b.hide("undo")
			b.post()
			b.after(500, "pending")
			b.reply(409)
			b.after(1100, "refused SERVER_REJECTED")
		}},
		{"the check is on the message that offers Undo", `verifyPage: {target: {role: status}, text: Deleted}, `, func(b *tab, save func(func())) {
			save(func() { b.show(`<p id="toast" role="status">Deleted</p>` + undo) })
			b.after(4000, "pending")
			b.hide("toast")
			b.hide("undo")
			b.post()
			b.reply(200)
			b.after(100, "performed")
		}},
		{"Undo is pressed", "", func(b *tab, save func(func())) {
			save(func() { b.show(row + undo) })
			b.wait(2000)
			b.signal(protocol.Signal{Kind: protocol.Acted})
			b.hide("row")
			b.hide("undo")
			b.show(`<p role="status">Undone</p>`)
			b.after(1100, "unobservable NOT_SEEN")
		}},
	})
}

func TestACheckHoldsOnlyOnFreshEvidence(t *testing.T) {
	playAll(t, []scenario{
		{"it held before", rowCheck, func(b *tab, save func(func())) {
			b.show(row)
			save(nothing)
			b.after(1100, "refused VERIFY_FAILED")
		}},
		{"its target is redrawn", rowCheck, func(b *tab, save func(func())) {
			b.show(row)
			save(func() { b.Redraw("row") })
			b.after(50, "performed")
		}},
		{"it held before an accepted write", rowCheck, func(b *tab, save func(func())) {
			b.show(row)
			save(b.post)
			b.reply(200)
			b.after(300, "performed")
		}},
		{"that write brings an alert", rowCheck, func(b *tab, save func(func())) {
			b.show(row)
			save(b.post)
			b.reply(200)
			b.show(problem)
			b.after(1100, "unobservable NOT_SEEN")
		}},
		{"it came and went", rowCheck, func(b *tab, save func(func())) {
			save(b.post)
			b.reply(200)
			b.show(row)
			b.wait(10)
			b.hide("row")
			b.after(50, "performed")
		}},
		{"it was rolled back", rowCheck, func(b *tab, save func(func())) {
			save(func() { b.post(); b.show(row) })
			b.wait(100)
			b.reply(200)
			b.hide("row")
			b.after(1100, "unobservable NOT_SEEN")
		}},
		{"absent behind a spinner", `verifyPage: {target: {selector: #row}, is: absent}`, func(b *tab, save func(func())) {
			b.show(row)
			save(func() { b.hide("row"); b.show(`<p role="progressbar"/>`) })
			b.after(1100, "unobservable NOT_SEEN")
		}},
		{"the same error twice", rejection, func(b *tab, save func(func())) {
			b.show(problem)
			save(b.post)
			b.reply(200)
			b.Redraw("problem")
			b.after(50, "refused APP_REJECTED")
		}},
		{"a word of progress", rejection, func(b *tab, save func(func())) {
			save(func() { b.post(); b.show(problem) })
			b.wait(100)
			b.reply(200)
			b.after(300, "performed")
		}},
		{"a success toast with the role alert", "", func(b *tab, save func(func())) {
			save(b.post)
			b.reply(200)
			b.show(`<p role="alert">Saved</p>`)
			b.after(50, "performed")
		}},
		{"an error toast after a 200", "", func(b *tab, save func(func())) {
			save(b.post)
			b.reply(200)
			b.show(`<p role="alert" class="error">No</p>`)
			b.after(50, "unobservable NOT_SEEN")
		}},
	})
}

func TestACheckIsNotMetByAMessageThatDeniesItsText(t *testing.T) {
	var scenarios []scenario
	for said, want := range map[string]string{
		"Tea was added":           "performed",
		"Like it or not, added":   "performed",
		"Tea was not added":       "unobservable NOT_SEEN",
		"Tea couldn't be added":   "unobservable NOT_SEEN",
		"Nothing has been added.": "unobservable NOT_SEEN",
	} {
		scenarios = append(scenarios, scenario{said, `verifyPage: {target: {role: status}, text: added}, `, func(b *tab, save func(func())) {
			save(b.post)
			b.reply(200)
			b.show(`<p id="toast" role="status">` + said + `</p>`)
			b.after(1100, want)
		}})
	}
	playAll(t, scenarios)
}

func TestARunningActionIsNotEdited(t *testing.T) {
	b := open(t, false, button+rowCheck)
	b.drive("save", b.post)
	if mapedit.CheckIdle(b.World(), "notes.save") == nil || mapedit.CheckIdle(b.World(), "notes.other") != nil {
		t.Error("only the running action should be held")
	}
	b.reply(200)
	b.wait(1100)
	if err := mapedit.CheckIdle(b.World(), "notes.save"); err != nil {
		t.Error(err)
	}
}
