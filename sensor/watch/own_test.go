package watch_test

import (
	"strings"
	"testing"

	"footfall/core/gate"
	"footfall/core/session"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/core/world"
	"footfall/sensor/internal/fakepage"
	"footfall/sensor/protocol"
	"footfall/sensor/watch"
)

// site is a watcher of a real session and its live page.
type site struct {
	*fake
	app *fakepage.Site
}

func (f *fake) open(definition, markup string, watching watch.Options) *site {
	s := &site{f, fakepage.Open(f.t, false, definition, "{}", markup)}
	watching.Own = watch.NewOwn(s.app.Session, s.app.Live)
	*f = fake{t: f.t, late: f.late}
	f.Watcher = watch.New(watching.Own, f, watching)
	f.Refresh()
	f.log = nil
	return s
}

// do is a person's gesture on the element with an id, in a turn of its own.
func (s *site) do(moment watch.Moment, id string) {
	s.turn++
	s.Gesture(watch.Gesture{Moment: moment, Key: "Enter", ByPerson: true, Live: true, Turn: s.turn, Path: s.app.Path(id, s.plan)})
}

// edit declares the element with an id, and finishes an edit in it.
func (s *site) edit(edge, id string, c *control) {
	element := s.app.Path(id, s.plan)[0]
	s.declare(edge, &element, c, nil)
	s.turn++
	s.Gesture(watch.Gesture{Moment: watch.Change, ByPerson: true, Live: true, Turn: s.turn, Path: protocol.Path{element}})
}

func (s *site) fires() []*world.Record { return s.app.World().FiresSince(0) }

// wantFires checks the session's fires, each written as its target and any payload.
func (s *site) wantFires(want string) {
	s.t.Helper()
	s.want("reports")
	var got []string
	for _, r := range s.fires() {
		line := watch.Target{Edge: r.Cause.ActionID, Instance: r.Instance}.String()
		if r.Payload.Given() {
			line += " " + r.Payload.Literal()
		}
		got = append(got, line)
	}
	if got := strings.Join(got, ", "); got != want {
		s.t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func (s *site) agentFires(action, payload string) gate.Reason {
	request := gate.Request{Source: world.Agent, Payload: s.app.Parse(payload)}
	if refusal := s.app.Fire(action, session.FireOptions{Request: request}).Refusal; refusal != nil {
		return refusal.Reason
	}
	return ""
}

// action declares one that is bound to a selector. binding and more add keys.
func action(name, selector, binding, more string) string {
	return name + `: {does: It, binding: {kind: element, locator: {selector: ` + selector + `}, ` + binding + `}, ` + more + `} `
}

func onePage(actions string) string { return `{pages: {p: {actions: {` + actions + `}}}}` }

func TestAPersonsGestureIsVerifiedAgainstThePageBeforeIt(t *testing.T) {
	definition := onePage(action("add", "button", "actuation: click", "verifyPage: {target: {selector: li}, count: more}"))
	for _, c := range []struct {
		options    watch.Options
		adds, want string
	}{
		{watch.Options{}, "<li/>", "performed"},
		{watch.Options{}, "", "refused VERIFY_FAILED"},
		{watch.Options{SkipVerify: true}, "<li/>", "unobservable"},
	} {
		s := (&fake{t: t}).open(definition, `<button id="add"/><li/>`, c.options)
		s.do(watch.Click, "add")
		s.app.Append("body", c.adds)
		s.app.Host.Advance(2000)
		if fakepage.Outcome(s.fires()[0]) != c.want {
			t.Errorf("got %s, want %s", fakepage.Outcome(s.fires()[0]), c.want)
		}
	}
}

func TestAGestureIsJudgedOnThePageAsItIsNow(t *testing.T) {
	s := (&fake{t: t}).open(`{pageState: {ready: {present: {selector: p}}}, pages: {p: {actions: {`+
		action("go", "button", "actuation: click", "when: {ready: {eq: true}}")+action("other", "a", "actuation: click", "")+`}}}}`,
		`<button id="go">Go</button>`, watch.Options{})
	s.do(watch.Click, "go")
	s.want("hidden by its guard", "off-graph button Go click")
	s.app.Append("body", `<p/>`)
	s.do(watch.Click, "go")
	s.wantFires("p.go")
}

func TestARowOrItsOpenerGivesAGestureItsInstance(t *testing.T) {
	list := func(name string) string {
		return name + `: {repeats: true, rows: {selector: .` + name + `, key: {attribute: id}}, actions: {` +
			action("tick", "input", "actuation: check, capture: true", "input: {type: boolean}") +
			action("remove", "#item", "actuation: click, opener: {locator: {selector: button}}", "") + `}} `
	}
	s := (&fake{t: t}).open(`{pages: {p: {areas: {`+list("todo")+list("done")+`}}}}`,
		`<li id="a" class="todo"><button id="moreA"/></li><li id="b" class="todo"><button id="moreB"/></li>`+
			`<li id="c" class="done"><button id="moreC"/></li><a id="item"/><input id="stray" type="checkbox" name="All"/>`, watch.Options{})
	s.do(watch.Click, "item")
	s.want("no opener has been used", "ambiguous p.todo.remove[a],p.todo.remove[b],p.done.remove[c]")
	s.do(watch.Click, "stray")
	s.want("outside every row", "off-graph checkbox All click")

	s.do(watch.Click, "moreB")
	s.do(watch.Hover, "moreA")
	s.do(watch.Click, "item")
	s.do(watch.Prelude, "moreC")
	s.do(watch.Click, "item")
	s.app.Append("body", `<li id="new" class="todo"><input id="box" type="checkbox"/></li>`)
	s.do(watch.Click, "box")
	s.wantFires("p.todo.remove[b], p.done.remove[c], p.todo.tick[new] true")
}

func TestAnEditsPayloadIsWhatTheAppHasMadeOfIt(t *testing.T) {
	onBothAdapters(t, func(f *fake) {
		for _, reportsState := range []bool{false, true} {
			s := f.open(onePage(`name: {does: Name}`), `<input id="name"/>`, watch.Options{})
			typed := &control{payload: value.String("stale")}
			s.edit("p.name", "name", typed)
			s.clock.Drain()
			if reportsState {
				s.app.Push(`{name: Ada}`)
			}
			if !f.late && (len(s.fires()) == 1) != reportsState {
				f.t.Errorf("state was reported: %v, and there are %d rows already", reportsState, len(s.fires()))
			}
			typed.payload = value.String("Ada")
			s.handlersFinish()
			s.want("declared", "watching p.name")
			s.wantFires(`p.name "Ada"`)
			s.Stop()
			if typed.holders != 0 {
				f.t.Errorf("%d holders are left", typed.holders)
			}
		}
	})
}

func TestWaitingTypingGoesInAheadOfAnAgentsFire(t *testing.T) {
	s := (&fake{t: t}).open(onePage(action("find", "input", "actuation: type, capture: true", "")+`go: {does: Go}`),
		`<input id="q" value="tea"/>`, watch.Options{Cadence: debounced})
	s.app.Mount("p", `{handlers: {go: Returns()}}`)
	s.do(watch.Input, "q")
	s.app.Push(`{n: 1}`)
	s.wantFires("")
	s.agentFires("p.go", "undefined")
	s.clock.Advance(100)
	s.wantFires(`p.find "tea", p.go`)
}

func TestAnAgentCannotRepeatWhatAPersonDidUnrecorded(t *testing.T) {
	s := (&fake{t: t}).open(onePage(action("pay", "button", "actuation: click", "input: {type: number}, concurrency: {mode: once}")),
		`<button id="pay"/>`, watch.Options{})
	s.app.Mount("p", `{handlers: {pay: Returns()}}`)
	s.do(watch.Click, "pay")
	s.wantFires("")
	if s.agentFires("p.pay", "5") != "DUPLICATE_EXECUTION" {
		t.Errorf("the agent's fire got %q", s.agentFires("p.pay", "5"))
	}
}

func TestTwoWatchersMakeOneRowOfAGesture(t *testing.T) {
	s := (&fake{t: t}).open(onePage(action("go", "button", "actuation: click", "")), `<button id="go"/>`, watch.Options{})
	own := watch.NewOwn(s.app.Session, s.app.Live)
	second := watch.New(own, s.fake, watch.Options{Own: own})
	second.Refresh()
	s.do(watch.Click, "go")
	second.Gesture(watch.Gesture{Moment: watch.Click, ByPerson: true, Live: true, Turn: s.turn, Path: s.app.Path("go", s.plan)})
	s.wantFires("p.go")
}

func TestAProbedCoverageCountsMatches(t *testing.T) {
	s := (&fake{t: t}).open(onePage(action("go", "a", "actuation: click", "")), `<a/><a/>`, watch.Options{})
	coverage, err := s.Coverage(true)
	s.app.Must(err)
	testvalue.Want(t, "edges", value.Of(coverage).Get("edges"), `[{edge: p.go, status: watching, matches: 2}]`)
	testvalue.Want(t, "locators", value.Of(coverage).Get("locators"), `[{owner: p.go, field: binding.locator, matches: 2}]`)
}

func TestAFailedCheckNeitherRollsBackNorFreesAnActionThatRunsOnce(t *testing.T) {
	definition := onePage(action("add", "button", "actuation: click", "concurrency: {mode: once}, verifyPage: {target: {selector: li}}"))
	s := (&fake{t: t}).open(definition, `<button id="add"/>`, watch.Options{})
	s.do(watch.Click, "add")
	s.app.Host.Advance(2000)
	fire, spent := s.fires()[0], s.app.Available().Edges[0].AlreadyPerformed
	if !fire.Latest().CheckFailed() || fire.Outcome != "committed" || !spent || !fire.Latest().Seen.Given() {
		t.Errorf("%s: outcome %s, receipt held %v, seen %s", fakepage.Outcome(fire), fire.Outcome, spent, fire.Latest().Seen.Literal())
	}
}

func TestAnEarlyGestureCanFitAnItemThatIsNotServed(t *testing.T) {
	item := func(name, more string) string {
		return action(name, "#item", "actuation: click, opener: {locator: {selector: #"+name+"}}", more)
	}
	s := (&fake{t: t}).open(`{pageState: {ready: {present: {selector: p}}}, pages: {p: {actions: {`+item("a", "")+item("b", "when: {ready: {eq: true}}")+`}}}}`,
		`<button id="a"/><button id="b"/><a id="item"/>`, watch.Options{})
	s.do(watch.Click, "a")
	s.Gesture(watch.Gesture{Moment: watch.Click, ByPerson: true, BeforeSession: true, Turn: 9, Path: s.app.Path("item", s.plan)})
	s.wantFires("p.a")
}
