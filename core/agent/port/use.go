package port

import (
	"slices"

	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/policy/explore"
	"footfall/core/session"
	"footfall/core/value"
)

const (
	useControlTool = "use_control"
	goToTool       = "go_to"
)

const confirmOfUse = "After needs-confirm: waits for the yes"

func describeUseControl(*toolSet) (string, string, []value.Field) {
	return "Uses a control from read_page, after filling in any fields. Answers as do_action does, with the outline's changed lines. " +
			"For several, use do_action's steps.", "", slices.Concat(useArguments(), []value.Field{
			argument("input", "string", "Text, option, true or false, or file. For press: a key, or text to type before Enter. For scroll: up, down, top or bottom"),
			argument("confirm", "boolean", confirmOfUse),
		})
}

func useArguments() []value.Field {
	return []value.Field{
		argument("ref", "string", "From read_page"), argument("role", "string", "With name"), argument("name", "string", "In place of ref"),
		argument("in", "string", "Words of its row or dialog"),
		argument("fields", "string", "JSON: {ref or label: value}"),
		argument("gesture", "string", "Rarely needed: dblclick, rightclick, hover, press, select, upload, scroll"),
		argument("to", "string", "A ref to drag to"), argument("at", "string", "before or after to"),
		argument("dialog", "string", "accept or dismiss, if it will open a native confirm"),
	}
}

func describeGoTo(*toolSet) (string, string, []value.Field) {
	return "Opens an address of this site. Answers as use_control does.", "url", []value.Field{
		argument("url", "string", `A path, or "back"`), argument("confirm", "boolean", confirmOfUse),
	}
}

// planned is what the page made of a request: a plan, or else the answer that refuses it.
type planned struct {
	plan    *session.UsePlan
	refusal *Result
	// read is the answer to read_page, which whats_here may give too. landmarks is as in session.OutlinePart.
	read      *Result
	landmarks []string
}

// plan works out the fire that serves a call of use_control or go_to.
func (p *Port) plan(tool string, args arguments, then func(planned)) {
	request, fault := p.useRequest(tool, args)
	planner := p.session.Planner()
	switch {
	case p.session.Explore() < explore.Ask:
		then(planned{refusal: p.notAllowedToUse()})
	case fault != "":
		then(planned{refusal: useRefused(&session.UseRefusal{Reason: session.UseInvalid, Why: fault})})
	case planner == nil:
		then(planned{refusal: useRefused(&session.UseRefusal{Reason: string(gate.NotMaterialized), Why: "This session has no driver, so it cannot use the page."})})
	default:
		planner.Plan(request, func(plan *session.UsePlan, refusal *session.UseRefusal) {
			if refusal != nil {
				then(planned{refusal: useRefused(refusal)})
			} else {
				then(planned{plan: plan})
			}
		})
	}
}

func (p *Port) notAllowedToUse() *Result {
	r := turnedDown("rejected")
	r.setString("reason", "EXPLORE_OFF")
	r.setString("why", "Nothing ran. The setting explore is "+p.session.Explore().String()+
		". The person can set it to ask in the extension's panel, or the site's owner with data-explore or the option explore.")
	return r
}

func useRefused(refusal *session.UseRefusal) *Result {
	r := turnedDown("rejected")
	if refusal.Reason == session.UseInvalid {
		r = turnedDown("error")
	}
	r.setString("reason", refusal.Reason)
	r.setText("field", refusal.Field)
	r.setText("action", refusal.Action)
	r.setText("candidates", refusal.Candidates)
	r.setString("why", refusal.Why+" Nothing was done.")
	return r
}

// useRequest reads a call's arguments, or says what is wrong with them.
func (p *Port) useRequest(tool string, args arguments) (request session.UseRequest, fault string) {
	if tool == goToTool {
		if args.text("url") == "" {
			fault = `url must be an address of this site, or "back".`
		}
		return session.UseRequest{URL: args.text("url")}, fault
	}
	request = session.UseRequest{
		Target:  session.Target{Ref: args.text("ref"), Role: args.text("role"), Name: args.text("name"), In: args.text("in")},
		Gesture: args.text("gesture"), To: args.text("to"), At: args.text("at"), Dialog: args.text("dialog"), Input: useInput(args),
	}
	fields := parsed(args.Get("fields"))
	switch {
	case request.Input.Readable() != nil:
		fault = "input cannot be read: " + request.Input.Readable().Error() + "."
	case fields.IsPlainObject() && len(fields.Keys()) > 0:
		request.Fields, request.FieldTargets = fields.Fields(), targetsOf(args)
	case !fields.IsNullish() && !fields.IsPlainObject() && !fields.Is(""):
		fault = "fields must be an object that gives a value for each ref or label."
	}
	return request, fault
}

// useInput takes JSON text for its value only where that is files or several options, since anything else may be meant for typing.
func useInput(args arguments) value.Value {
	given, gesture := args.Get("input"), args.text("gesture")
	spelt := parsed(given)
	switch {
	case given.IsNullish() || given.Is("") && (slices.Contains([]string{"click", "hover", "press", "scroll"}, gesture) || args.Get("fields").Truthy()):
		return value.Undefined // Some models fill in every argument.
	case isFiles(spelt) && gesture != "type" || spelt.IsArray() && gesture == "select":
		return spelt
	}
	return given
}

func (p *Port) useControl(args arguments) *Result { return p.use(useControlTool, args) }

func (p *Port) goTo(args arguments) *Result { return p.use(goToTool, args) }

// use fires a plan as do_action fires an action. A server has made the plan already, since its page may answer late.
func (p *Port) use(tool string, args arguments) *Result {
	made := p.planned
	if made == nil {
		p.plan(tool, args, func(now planned) { made = &now })
	}
	switch {
	case made == nil:
		return useRefused(&session.UseRefusal{Reason: session.PageUnreadable, Why: "This page answers late, so call through a transport."})
	case made.refusal != nil:
		return made.refusal
	}
	plan, action := made.plan, made.plan.Action
	isMade := graph.IsMade(action.ID)
	needsCard := isMade && p.session.GuardUse(action, plan.Use)
	if isMade && action.HighEffect && !p.gated {
		r := rejected(action, approvalUndecided)
		r.setString("why", "Nothing ran. This needs the person's yes, which binds only a port whose source is agent.")
		return r
	}
	p.session.Adopt(plan)
	fields := append(args.Pick("confirm", "decline", "offerId", "acknowledgementId").Fields(), value.F("input", plan.Payload))
	if plan.Instance != nil {
		fields = append(fields, value.F("instance", value.String(*plan.Instance)))
	}
	args = arguments{value.Object(fields...)}
	edge := p.session.Describe(action)
	if !isMade && !slices.Contains(p.session.Served(), action) {
		edge = nil
	}
	if needsCard || !isMade || args.Get("decline").IsTrue() {
		if held := p.hold(action, edge, "action", args); held != nil {
			return held
		}
	}
	fired := p.fire(action, args)
	if isMade && fired.Refusal == nil {
		p.session.RecordUse(plan, p.options.Source)
	}
	return p.report(action, edge, fired, args)
}

// useTool gives the tool of that name if it is use_control or go_to, and otherwise "".
func (p *Port) useTool(name string) string {
	for _, tool := range []string{useControlTool, goToTool} {
		if name == p.NameOf(tool, nil) {
			return tool
		}
	}
	return ""
}

// prepare reads the page for a tool. A use is planned first, and a later step's control gets a while to be drawn.
func (c *call) prepare(name string, args arguments, latest float64, then func(*planned)) {
	s, tool := c.server.session, c.port.useTool(name)
	read := func(room session.OutlineRoom) {
		room.Known = c.knownLandmarks()
		c.port.readOutline(args, room, func(r *Result, landmarks []string) { then(&planned{read: r, landmarks: landmarks}) })
	}
	if name == c.port.NameOf(readPageTool, nil) && args.oversized() == "" {
		s.ReadAhead(session.Intent{}, func() { read(outlineRoom) })
		return
	}
	if tool == "" || args.oversized() != "" {
		s.ReadAhead(c.port.intentOf(args), func() {
			if name == c.port.NameOf(whatsHereTool, nil) && c.port.looksByOutline(args) {
				read(changesRoom)
			} else {
				then(nil)
			}
		})
		return
	}
	c.port.plan(tool, args, func(made planned) {
		switch {
		case c.over:
		case made.plan != nil:
			s.ReadAhead(session.Intent{Made: made.plan.Action, Instance: made.plan.Instance, Payload: made.plan.Payload}, func() { then(&made) })
		case c.first.Given() && c.server.host.Now() < latest && value.Of(made.refusal).Get("reason").Is(session.ControlNotFound):
			c.stops = append(c.stops, c.server.host.After(lookEveryMs, func() { c.prepare(name, args, latest, then) }))
		default:
			then(&made)
		}
	})
}

// readChanges adds to the news the lines of the outline that have changed, if the call went beyond the map.
func (c *call) readChanges(then func()) {
	outliner := c.server.session.Outliner()
	if !c.explores || outliner == nil || c.server.session.Explore() < explore.Ask {
		then()
		return
	}
	room := changesRoom
	room.Known = c.knownLandmarks()
	outliner.Changes(room, func(part session.OutlinePart, _ *session.OutlineRefusal) {
		c.changes, c.landmarks = part, part.Landmarks
		then()
	})
}

var changesRoom = session.OutlineRoom{Most: answerCost * 2 / 3, Cost: outlineRoom.Cost}

func (c *call) putChanges(r *Result) {
	key := "changed"
	if c.changes.Whole {
		key = "outline"
	}
	r.setText(key, c.changes.Text)
	if c.changes.Text != "" {
		markUntrusted(r)
	}
	if c.changes.Next > 0 {
		r.set("next", value.Int(c.changes.Next))
	}
}
