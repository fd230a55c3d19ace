package summary

import (
	"footfall/core/filter"
	"footfall/core/state/settle"
	"footfall/core/world"
)

const (
	happened     = "happened"
	didNotHappen = "did NOT happen"
	unknown      = "unknown"
	lookFirst    = ", so look at the page before repeating it"
)

type verdict struct{ word, ground string }

var (
	unwired      = verdict{didNotHappen, "nothing is wired to it"}
	checkFailed  = verdict{unknown, "the app's verify check failed" + lookFirst}
	writesUnseen = verdict{"ran", "its declared writes were not seen"}
)

// verdictOn says "did NOT happen" only with proof, and never lets a fire that is open or unobserved read as done.
func verdictOn(r *world.Record) verdict {
	rest := r.Latest()
	switch {
	case r.Tour:
		return unwired
	case r.Outcome == world.Pending:
		return verdict{"unknown so far", "no report yet"}
	case rest == nil:
		return verdict{"unknown so far", "it has not settled"}
	case rest.CheckFailed():
		return checkFailed
	case rest.Disproved() && reasonOf(rest) != "":
		return verdict{didNotHappen, "refused " + reasonOf(rest)}
	case r.Outcome == world.Rejected:
		return verdict{didNotHappen, "it was rejected"}
	case r.Outcome == world.RolledBack:
		return verdict{didNotHappen, "it was rolled back"}
	case r.Outcome == world.Superseded:
		return verdict{unknown, "its outcome was never seen"}
	case rest.EffectStatus == world.Unobservable && reasonOf(rest) != "":
		return verdict{unknown, reasonOf(rest) + lookFirst}
	case rest.EffectStatus == world.Unobservable && (r.Driven || r.EffectVerified != filter.Held):
		return verdict{unknown, "there was no way to check the effect"}
	case rest.AlreadySo:
		return verdict{"already so", "nothing needed changing"}
	case r.EffectVerified == filter.Held:
		return verdict{happened, "its declared writes were seen"}
	case r.EffectVerified == filter.Failed:
		return writesUnseen
	case rest.Seen.Get("nothingSent").IsTrue():
		return verdict{"happened on the page", "nothing was sent"}
	case rest.Seen.Given():
		return verdict{happened, "its effect was seen"}
	case rest.VerifyHeld == filter.Held:
		return verdict{"ran", "its verify check held, but no writes could be checked"}
	}
	return verdict{"ran", "there was no way to check the effect"}
}

// reasonOf returns the reason only if it is one of ours, since an app's error can hold any text.
func reasonOf(rest *world.Rest) string {
	if settle.ExplainPageReason(rest.Reason()) == "" {
		return ""
	}
	return rest.Reason()
}

// standing is the word for a fire that cannot be taken as done, or "".
func standing(r *world.Record) string {
	switch v := verdictOn(r); {
	case v.word == unknown && r.Outcome != world.Superseded:
		return "outcome unknown"
	case r.Outcome != world.Committed:
		return string(r.Outcome)
	case !r.AtRest():
		return string(world.Pending)
	case v.word == didNotHappen && !r.Tour:
		return string(world.Refused)
	}
	return ""
}

func (h *sheet) correctionEntry(c *world.Correction) {
	now := statusWord(c.Now)
	if c.Reason == settle.VerifyFailed {
		now = unknown
	}
	h.line(bullet, "correction: late evidence changed ", h.action(c.ActionID, c.Does), " from ", statusWord(c.Was), " to ", now)
}

func statusWord(status world.EffectStatus) string {
	if status == world.Performed || status == world.Refused {
		return string(status)
	}
	return unknown
}
