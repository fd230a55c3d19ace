package graph

import (
	"cmp"

	"footfall/core/base/text"
	"footfall/core/input"
	"footfall/core/input/decode"
	"footfall/core/value"
)

// compileAction reads what every action has, wherever it is declared. Its guard is its own condition alone.
func (c *compiler) compileAction(f fields, id, name string) *Action {
	if name == LeaveJourney {
		f.refuse("has a reserved name: the session serves " + text.Quote(LeaveJourney) + " during a journey. Rename it")
	}
	a := &Action{ID: id, Field: f.path, Description: f.sentence("does"), Guard: f.filter("when"), GoTo: f.text("goTo")}
	if a.GoTo != "" {
		c.checkPage(f, "goTo", value.String(a.GoTo))
	}
	a.Input = readInput(f, "input")
	c.readBehaviour(f, a)
	a.Writes, a.Reads, a.HighEffect = f.names("writes"), f.names("reads"), f.flag("confirm")
	return a
}

// readBehaviour reads the keys that have the same name in a definition and in a compiled action.
func (c *compiler) readBehaviour(f fields, a *Action) {
	a.EnabledWhen = f.filter("enabledWhen")
	if verify := f.get("verify"); verify.IsFunction() {
		a.Verify.Predicate = verify
	} else {
		a.Verify.Filter = f.filter("verify")
	}
	a.Verify.Page, a.RejectedWhen, a.onPage = readChecks(f, "verifyPage"), f.locator("rejectedWhen"), f.keep("verifyPage", "rejectedWhen", "request")
	if request := f.get("request"); request.Given() {
		a.Request = &Request{Method: request.Get("method").Str(), Path: request.Get("path").Str()}
	}
	a.BlockedBecause = f.get("blockedBecause")
	if a.BlockedBecause.Given() && !a.BlockedBecause.IsFunction() {
		readBlock(f.child("blockedBecause"))
		a.BlockedBecause = f.data("blockedBecause")
	}
	readPolicies(f, a)
	if f.get("binding").Truthy() {
		a.Control = readControl(f.child("binding"))
		a.Binding = f.data("binding")
	}
	defaultRole := "action"
	if a.GoTo != "" {
		defaultRole = "next"
	}
	a.Role = cmp.Or(f.text("role"), defaultRole)
	if within := f.get("verifyWithinMs"); within.Given() {
		a.VerifyWithinMs = new(within.Num())
	}
	a.address = c.graph.addressOf(a)
}

func readInput(f fields, key string) input.Contract {
	authored := f.get(key)
	contract, ok := input.Recognize(authored)
	if authored.Given() && !ok {
		f.fault(key, "must be "+input.Forms)
	}
	return contract
}

// Block is the app's own reason why an action is switched off.
type Block struct {
	Says string
	// ClearedBy is "app", "user" or "invalid".
	ClearedBy string
}

// ReadBlock reads a reason as it is authored, or as a blockedBecause function returns it.
func ReadBlock(authored value.Value) (Block, error) {
	f := new(findings).read("the reason", decode.Owner{}, blockShape, authored)
	block := readBlock(f)
	return block, f.result()
}

func readBlock(f fields) Block {
	return Block{f.sentence("says"), f.text("clearedBy")}
}

// Encode writes the reason.
func (b Block) Encode(w value.Writer) {
	w.Object()
	w.Key("says").String(b.Says)
	w.Key("clearedBy").String(b.ClearedBy)
	w.End()
}
