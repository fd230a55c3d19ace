package port

import (
	"slices"

	"footfall/core/session"
)

// gapReasons lists those that a model can judge. Whatever else it says counts as the last.
var gapReasons = []string{"no-journey-matched", "guard-blocked", "needs-backend-data", "other"}

// reportGap answers report_gap.
func (p *Port) reportGap(args arguments) *Result {
	report := session.GapReport{Request: args.text("request"), Note: args.given("note"), Principal: p.options.Source}
	if report.Request == "" {
		return p.missing("REQUEST_REQUIRED", &requestRequired)
	}
	if reason := args.text("reason"); slices.Contains(gapReasons, reason) {
		report.Reason = reason
	}
	p.session.ReportGap(report)
	r := newResult(true)
	r.setBool("recorded", true)
	return r
}
