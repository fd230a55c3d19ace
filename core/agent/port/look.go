package port

import (
	"math"
	"slices"

	"footfall/core/agent/summary"
	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/policy/explore"
	"footfall/core/policy/journey"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
)

// look answers whats_here.
func (p *Port) look(args arguments) *Result {
	window, since := summary.Window{Most: summary.DefaultMost}, 0
	if given := args.Get("sinceVersion"); given.Kind() == value.KindNumber && !math.IsNaN(given.Num()) {
		window.Since, since = new(given.Num()), world.FirstVersionFrom(given.Num())
	}
	edges := p.session.Available().Edges
	p.session.NoteLook()
	served := make([]*graph.Action, 0, len(edges))
	for _, edge := range edges {
		if edge.MapFault == "" {
			served = append(served, edge.Action)
		}
	}

	r := newResult(true)
	switch _, from, _ := args.paging(); {
	case !p.options.Compact:
		r.setString("facts", summary.Truth(p.session, served, window))
		r.setString("brief", summary.Brief(p.session, served, window))
	case !p.options.Remote:
		r.setString("facts", summary.Digest(p.session, served, window))
	case from == 0:
		r.setWithin("facts", value.String(summary.Digest(p.session, served, window)), factsCost)
	}
	r.setText("address", text.Clip(p.session.Address(), value.MaxText))
	r.setStrings("personLastUsed", p.session.UnmappedGestures())
	rows := p.journeyRows()
	if _, _, asked := args.paging(); p.options.Remote || asked && p.toolSet.topics.covers(pageText) {
		p.putLists(r, edges, since, rows, args)
	} else {
		p.putWholeLists(r, edges, since, rows)
	}
	if len(edges) == 0 && p.session.Explore() != explore.Off {
		p.putOutline(r)
	}
	p.countUnlisted(r, len(rows))
	if last := p.session.World().LastAgentFire(); last != nil && p.options.Remote {
		r.setString("lastFire", last.ID)
	}
	if page := args.given("routeTo"); page != nil {
		r.set("routeTo", p.route(*page))
	}
	return r
}

// putOutline is for a page with no action. A server has read its outline already, if it could.
func (p *Port) putOutline(r *Result) {
	advice := "Call " + p.NameOf(readPageTool, nil) + "."
	if p.planned != nil && p.planned.read.has("outline") {
		r.fillFrom(p.planned.read)
		advice = "This is what " + p.NameOf(readPageTool, nil) + " gives."
	}
	r.setString("howToAct", "No action is mapped here. "+advice)
}

func (p *Port) journeyRows() []journeyRow {
	listed := p.listedJourneys()
	rows := make([]journeyRow, len(listed))
	for i, listing := range listed {
		rows[i] = journeyRow{listing, p.session.Journeys().Standing(listing.Journey).Word}
	}
	return rows
}

func (p *Port) putWholeLists(r *Result, edges []*session.Edge, since int, journeys []journeyRow) {
	r.set("actions", p.actionRows(edges, since))
	if shown := p.session.PageText(); shown.Given() {
		r.set("pageText", shown)
		p.explain(r, "pageTextMeans", &untrustedText)
		if hasCut(shown) || slices.ContainsFunc(edges, hasUnlistedRows) {
			more := &Result{}
			more.set("pageText", restOf([]list{{length: len(edges)}, {length: len(journeys)}, rowList(edges, nil), {}}, 3, 0))
			more.setString("how", howToGoOn)
			r.set("more", more)
		}
	}
	r.set("journeys", value.All(journeys))
}

// listedJourneys returns those that could start here, and the one that is open.
func (p *Port) listedJourneys() (listed []journey.Listing) {
	open := p.session.Journeys().Current()
	for _, listing := range p.session.Journeys().List() {
		if listing.EntryAvailable || open != nil && open.Journey == listing.Journey {
			listed = append(listed, listing)
		}
	}
	return listed
}

func (p *Port) countUnlisted(r *Result, listed int) {
	if unlisted := p.session.Graph().Journeys.Len() - listed; unlisted > 0 {
		r.set("journeysElsewhere", value.Int(unlisted))
		p.explain(r, "journeysElsewhereMeans", &journeysElsewhere)
	}
}

type journeyRow struct {
	journey.Listing
	standing string
}

func (j journeyRow) Encode(w value.Writer) {
	w.Object()
	w.Key("journey").String(j.ID)
	w.Key("does").String(j.Description)
	w.Key("feasible").Bool(j.Evaluated.Passed())
	w.Key("standing").String(j.standing)
	value.PutStrings(w, "feasibilityUnknownFor", j.Evaluated.Unevaluated)
	w.End()
}

func (p *Port) route(page string) *Result {
	r := &Result{}
	r.setString("to", page)
	switch hops, err := p.session.HowToReach(page); {
	case err != nil:
		r.setString("reason", "UNKNOWN_PAGE")
		p.explain(r, "why", &unknownPage)
		r.setStrings("pages", p.session.Graph().Pages.Keys())
	case hops == nil:
		p.explain(r, "why", &noRoute)
	case len(hops) == 0:
		r.setBool("alreadyHere", true)
	default:
		r.set("hops", value.All(hops))
		p.explain(r, "means", &declaredHops)
	}
	return r
}

// why answers the tool of that name.
func (p *Port) why(args arguments) *Result {
	key := args.text("key")
	if key == "" {
		return p.missing("KEY_REQUIRED", &keyRequired)
	}
	r := newResult(true)
	r.setString("key", key)
	r.setString("why", p.session.World().Why(key))
	return r
}
