// Package port is a session as a model is shown it: a fixed list of tools, and their results.
//
// A mistake or a refusal is a result like any other. What the app or the caller supplied travels in data
// fields, and never in prose. No tool approves, acknowledges, reports state or chooses who is acting.
package port

import (
	"math"
	"slices"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/input/decode"
	"footfall/core/policy/approval"
	"footfall/core/policy/explore"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
)

// Options sets a port up. The zero Options is for an agent, with a tool for each journey.
type Options struct {
	// Source is who every call is made as.
	Source world.Principal
	// SkipConfirm fires a high-effect action without a pause, unless the session demands approval.
	SkipConfirm bool
	// OneJourneyTool serves all journeys through one tool.
	OneJourneyTool bool
	Names          Naming
	// ReportGap adds the tool report_gap, and has an unknown action leave a gap row.
	ReportGap bool
	// Compact moves fixed explanations into the tool descriptions, and says no fact twice in a result.
	Compact bool
	// Remote is for an agent that the app did not bring along. It is refused what is high-effect until the
	// app has decided about approval, and is told its latest fire, since a page load can lose an answer.
	Remote bool
	// ParseInput is for calls that come from an MCP client, which may send any input as JSON text.
	ParseInput bool
	// Trial is for a person who tries an action in the agent's place. It leaves corrections for the agent.
	Trial bool
	// ListedAhead is for tools that a page has listed as ToolsAhead gives them.
	ListedAhead bool
}

// Port keeps nothing that changes, so several can share a session.
type Port struct {
	session *session.Session
	options Options
	// gated is set if the port's fires need a person's recorded yes.
	gated   bool
	toolSet toolSet
	// client is the name that its fires are recorded under, or "".
	client string
	// planned is set on the port of one call, while it runs a use that its server has planned.
	planned *planned
}

// UnknownTool is the one reason that the app's own MCP server carries as an error.
const UnknownTool = "UNKNOWN_TOOL"

// MalformedReasons lists those that the relay carries as errors. Each says that the call itself is at fault, whatever the page is like.
func MalformedReasons() []string {
	return []string{UnknownTool, "ARGUMENT_TOO_LARGE", "STEPS_INVALID",
		"ACTION_REQUIRED", "JOURNEY_REQUIRED", "KEY_REQUIRED", "REQUEST_REQUIRED", "TRANSITION_ID_REQUIRED"}
}

// StartOptions returns those of the port that comes with a started map, as an app would write them.
func StartOptions() map[string]any {
	return map[string]any{"toolNames": "portable", "journeyTools": "single", "reportGap": true, "compact": true}
}

// remote returns the options with which WebMCP and the relay serve a session.
func (o Options) remote(names Naming) Options {
	o.OneJourneyTool, o.Names, o.ReportGap, o.Compact, o.Remote = true, names, true, true, true
	o.ParseInput = true
	return o
}

// OptionsShape describes a port's options. A transport reads others from the same object.
var OptionsShape = decode.Object(decode.WarnOfLikely,
	decode.Safeguard("confirmHighEffect"),
	decode.Row("journeyTools", decode.Word("per-journey", "single"), decode.Nullable),
	decode.Row("toolNames", decode.Word("dotted", "portable"), decode.Nullable),
	decode.Row("reportGap", decode.Bool, decode.Nullable),
	decode.Row("compact", decode.Bool, decode.Nullable),
	decode.Row("settleWithinMs", decode.Number(0, math.Inf(1), "a number of milliseconds, 0 or more"), decode.Nullable|decode.Tolerated),
)

// Transport is the way by which calls come. It fixes most of a port's options.
type Transport string

// The transports. InProcess is the app's own agent, or its own MCP server.
const (
	InProcess Transport = ""
	WebMCP    Transport = "webmcp"
	// OnDemand is WebMCP on a page that listed its tools before the core had loaded.
	OnDemand  Transport = "on-demand"
	Relay     Transport = "relay"
	Inspector Transport = "inspector"
)

func (t Transport) isWebMCP() bool { return t == WebMCP || t == OnDemand }

// ReadOptions reads a port's options as JavaScript gives them.
func ReadOptions(authored value.Value, source world.Principal, transport Transport) (Options, error) {
	get := authored.Get
	o := Options{
		Source: source, SkipConfirm: get("confirmHighEffect").IsFalse(), OneJourneyTool: get("journeyTools").Is("single"),
		ReportGap: get("reportGap").IsTrue(), Compact: get("compact").IsTrue(),
	}
	if _, err := OptionsShape.Options(authored); err != nil {
		return o, err
	}
	switch {
	case transport.isWebMCP():
		o = o.remote(Portable)
		o.ListedAhead = transport == OnDemand
	case transport == Relay:
		o = o.remote(Bare)
	case transport == Inspector:
		o = o.remote(Bare)
		o.Remote, o.Trial = false, true // The person who tries an action is in the app.
	case get("toolNames").Is("portable"):
		o.Names = Portable
	}
	return o, nil
}

// New makes a port. Its tools are fixed from now on, which keeps a prompt cache valid.
func New(s *session.Session, options Options) *Port {
	options.Source = s.Actor(options.Source)
	p := &Port{session: s, options: options, gated: s.Approvals().Binds(options.Source)}
	if s.Approvals().Enforced() && !p.gated {
		s.Warner().Warn("this port acts as " + text.Quote(string(options.Source)) + ", whom requireHumanApproval does not bind, " +
			`so its high-effect fires run unapproved. Give a port that a model uses the source "agent".`)
	}
	switch {
	case options.Names == Bare:
		p.toolSet = relayToolSet()
	case options.ListedAhead:
		p.toolSet = newToolSet(s.Graph(), options, topicsAhead(s.Explore()))
	default:
		p.toolSet = newToolSet(s.Graph(), options, p.topics())
	}
	return p
}

// topics returns what can come up in this port's results, as far as that can be known in advance.
func (p *Port) topics() topic {
	offers, policies := p.session.Offers(), p.session.Policies()
	var topics topic
	topics.add(p.gated, gatedPort)
	topics.add(!p.gated, ungatedPort)
	topics.add(policies.Approval.Mode == approval.Enforced, approvals)
	topics.add(offers.EnforcedByDefault() || slices.ContainsFunc(p.session.Surface().Actions.All(), offers.MustCite), freshness)
	topics.add(policies.EnforcePrincipals, principals)
	topics.add(policies.RequireVerifiable, effects)
	topics.add(p.options.Remote, remotePort)
	topics.add(p.session.Explore() != explore.Off, exploring)
	topics.add(slices.ContainsFunc(p.session.Graph().Nodes.Values(), func(n *graph.Node) bool { return n.Shows != nil }), pageText)
	return topics
}

// Same reports whether two ports would always answer alike.
func (p *Port) Same(other *Port) bool {
	return p.session == other.session && p.options == other.options && p.toolSet.topics == other.toolSet.topics
}

// NameOf returns the full name of a built-in tool, or with a journey's id that of its own tool.
func (p *Port) NameOf(tool string, journeyID *string) string {
	n := namer{naming: p.options.Names, graphID: p.session.Graph().ID}
	if journeyID != nil {
		return n.journey(*journeyID)
	}
	return n.builtIn(tool)
}

// Tools describes the port's tools.
func (p *Port) Tools() []Tool { return p.toolSet.tools }

// Call runs a tool. An argument of the wrong type counts as absent.
func (p *Port) Call(name string, args value.Value) *Result {
	at := slices.IndexFunc(p.toolSet.tools, func(t Tool) bool { return t.Name == name })
	if at < 0 {
		r := mistake(UnknownTool)
		r.setStrings("tools", p.toolSet.names())
		return r
	}
	if why := (arguments{args}).oversized(); why != "" {
		r := mistake("ARGUMENT_TOO_LARGE")
		r.setString("issues", why)
		p.locate(r)
		return r
	}
	tool := &p.toolSet.tools[at]
	var r *Result
	p.session.Refresh()
	p.session.Steadily(func() { r = tool.row.run(p, tool.journey, arguments{args}) })
	p.locate(r)
	about := ""
	if tool.row.name == didItWorkTool {
		about = arguments{args}.text("transitionId")
	}
	p.leadWithCorrections(r, about)
	return r
}

// locate gives a result the position as it is now.
func (p *Port) locate(r *Result) {
	r.setString("youAreOn", p.session.World().Node)
	r.remove("lookingAt")
	r.setText("lookingAt", p.session.Surface().LookingAt())
	r.set("version", value.Int(p.session.World().Version))
}

// arguments is what a model sent.
type arguments struct{ value.Value }

// oversized says why the arguments cannot be taken, or gives "". The input is left to its gate, and a gap's words are cut short.
func (a arguments) oversized() string {
	for i, key := range a.Keys() {
		given := a.Items()[i]
		if why := value.Oversized(given); why != "" && key != "input" && (key != "request" && key != "note" || !given.IsString()) {
			return text.Quote(text.Clip(key, value.MaxText)) + " cannot be read: " + why
		}
	}
	return value.Oversized(a.Value)
}

// text returns a string argument, or "".
func (a arguments) text(key string) string {
	if given := a.Get(key); given.IsString() {
		return given.Str()
	}
	return ""
}

// given is text for an argument that means something when it is empty. It is nil if there is none.
func (a arguments) given(key string) *string {
	if given := a.Get(key); given.IsString() {
		return new(given.Str())
	}
	return nil
}
