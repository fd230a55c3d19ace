package drive_test

import (
	"testing"

	"footfall/core/gate"
	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
	"footfall/sensor/drive"
	"footfall/sensor/internal/fakepage"
	"footfall/sensor/protocol"
)

// shared is a page with a person at it.
type shared struct {
	responsive
	away, holding, cutIn bool
	keyAt                *float64
}

func (p *shared) Claim(_ drive.Claim, answer func(bool)) { answer(false) }

func (p *shared) Person(answer func(protocol.Person)) {
	person := protocol.Person{Away: p.away, Holding: p.holding}
	if p.keyAt != nil {
		person.SinceKeyMs = new(p.rig.Host.Now() - *p.keyAt)
	}
	answer(person)
}

func (p *shared) Touch(t protocol.Touch, answer func(protocol.Touched, error)) {
	if p.cutIn && t.Yields {
		answer(protocol.Touched{Yielded: true}, nil)
	} else {
		p.responsive.Touch(t, answer)
	}
}

func (p *shared) types() { p.keyAt = new(p.rig.Host.Now()) }

const (
	noteMap  = `{pages: {p: {actions: {it: {does: It, binding: {kind: element, locator: {selector: "#go"}, actuation: click, fields: {note: {selector: "#note"}}}}}}}}`
	noteForm = `<input id="note"/><button id="go">Go</button>`
	withNote = `payload: {note: hi}`
	noteSent = "click note, type note=hi, leave note, click go"
)

func TestThePersonHasRightOfWay(t *testing.T) {
	for name, test := range map[string]func(*rig, *shared){
		"a second's pause after typing": func(r *rig, p *shared) {
			p.types()
			fire := r.fire("p.it", withNote)
			r.Host.Advance(900)
			p.types()
			r.Host.Advance(999)
			if touched := r.Touches(); touched != "" {
				r.t.Errorf("touched too soon: %s", touched)
			}
			r.want(fire, noteSent, "performed")
		},
		"a button that is let go": func(r *rig, p *shared) {
			p.holding = true
			fire := r.fire("p.it", withNote)
			r.Host.Advance(3000)
			p.holding = false
			r.want(fire, noteSent, "performed")
		},
		"a button that is never let go": func(r *rig, p *shared) {
			p.holding = true
			r.want(r.fire("p.it", withNote), "", "refused PERSON_BUSY")
		},
		"a hidden tab": func(r *rig, p *shared) {
			p.holding, p.away = true, true
			r.want(r.fire("p.it", withNote), noteSent, "performed")
		},
		"stopping during the wait": func(r *rig, p *shared) {
			p.types()
			fire := r.fire("p.it", withNote)
			r.Host.Advance(100)
			r.Stop()
			r.want(fire, "", "refused DRIVER_STOPPED")
		},
		"cutting in on a form": func(r *rig, p *shared) {
			r.On["leave note"] = func() { p.cutIn = true }
			r.want(r.fire("p.it", withNote), "click note, type note=hi, leave note", "refused PERSON_BUSY")
		},
		"cutting in on the last click": func(r *rig, p *shared) {
			r.On["down go"] = func() { p.cutIn = true }
			r.want(r.fire("p.it", withNote), noteSent, "performed")
		},
	} {
		t.Run(name, func(t *testing.T) {
			fakepage.BothWays(t, func(t *testing.T, late bool) {
				r := &rig{Site: fakepage.Open(t, late, noteMap, `{}`, noteForm), t: t}
				p := &shared{responsive: responsive{r.DOM, r}}
				r.Driver = drive.Start(r.Session, &r.Host, r.Live, p)
				test(r, p)
			})
		})
	}
}

func drafted(text string) string {
	return `<input id="note" draft="" value="` + text + `"/><button id="go">Go</button>`
}

func TestUnsentTextIsKeptWhereNobodyCanBeAsked(t *testing.T) {
	fakepage.BothWays(t, func(t *testing.T, late bool) {
		r := start(t, late, noteMap, `{}`, drafted("mine"))
		r.want(r.fire("p.it", withNote), "", "refused UNSENT_TEXT [note]")
		r.want(r.fire("p.it", "payload: {}"), "click go", "performed")

		r = start(t, late, noteMap, `{}`, drafted("hi"))
		r.want(r.fire("p.it", withNote), noteSent, "performed")
	})
}

func TestUnsentTextTakesAYes(t *testing.T) {
	r := start(t, false, noteMap, `{requireHumanApproval: true}`, drafted("mine"))
	input := r.Parse(`{note: hi}`)
	fired := r.Fire("p.it", session.FireOptions{Request: gate.Request{Source: world.Agent, Payload: input}})
	if fired.Refusal == nil || fired.Refusal.Reason != gate.Reason(approval.Required) {
		t.Fatalf("got %v, want a refusal for want of a yes", fired.Refusal)
	}
	row := r.Approvals().Ask(approval.Question{ActionID: "p.it", Input: input}, world.Agent)
	if got := value.Of(row.Receipts).Get("replaces").Items(); len(got) != 1 || !got[0].Get("text").Is("mine") {
		t.Errorf("the receipts do not show the text: %v", got)
	}
}
