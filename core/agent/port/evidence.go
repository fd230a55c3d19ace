package port

import (
	"slices"

	"footfall/core/state/settle"
	"footfall/core/value"
	"footfall/core/world"
)

const mayBeRenamed = "The page may have changed since the map was made. candidates are the likeliest controls, best first, in the page's own words. " +
	"None was used. Tell the person, who can repair the map from its backlog."

// putEvidence gives a fire's newest reason and what was seen. What the page said is only ever data.
func (p *Port) putEvidence(r *Result, fire *world.Record) {
	rest := fire.Latest()
	r.setFlag("alreadySo", rest.AlreadySo)
	if rest.Error != nil && rest.Error.Given() {
		r.setString("error", errorText(*rest.Error))
	}
	var details value.Value
	handlersCheck := rest.CheckFailed() && !fire.Driven && !rest.Seen.Given()
	if settle.ExplainPageReason(rest.Reason()) != "" && !handlersCheck {
		details, _ = value.Shown.Display(rest.Error.Pick("messages", "fields", "candidates"))
		r.setString("errorReason", rest.Reason())
		r.setValue("messages", details.Get("messages"))
		r.setValue("fields", details.Get("fields"))
		if candidates := details.Get("candidates"); candidates.Given() {
			r.set("candidates", candidates)
			r.setString("howToAct", mayBeRenamed)
		}
		r.setText("askId", rest.Error.Get("askId").Str())
	}
	seen := rest.Seen
	if p.options.Compact && seen.Given() && value.Equal(seen.Get("messages"), details.Get("messages")) {
		seen = seen.Select(func(key string, _ value.Value) bool { return key != "messages" })
	}
	if len(seen.Keys()) > 0 {
		r.set("seen", seen)
	}
}

// leadWithCorrections puts first in a result the corrections that no agent has had. about is the fire that it tells of anyway, or "".
func (p *Port) leadWithCorrections(r *Result, about string) {
	if p.options.Trial {
		return
	}
	fires := p.session.TakeCorrected()
	if len(fires) == 0 {
		return
	}
	var rows []value.Value
	if len(r.fields) > 0 && r.fields[0].key == "corrections" {
		rows = slices.Clone(value.Of(r.fields[0].data).Items())
		r.remove("corrections")
	}
	for _, fire := range fires {
		row := &Result{}
		row.setString("transitionId", fire.ID)
		row.setString("did", fire.Cause.ActionID)
		row.setString("was", string(fire.CorrectedFrom()))
		row.setString("effectStatus", string(fire.Status()))
		if fire.ID != about {
			p.putEvidence(row, fire)
		}
		rows = append(rows, value.Of(row))
	}
	r.fields = slices.Insert(r.fields, 0, field{"corrections", value.Array(rows...)})
}
