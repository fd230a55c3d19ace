package graph

import (
	"cmp"
	"slices"
	"strconv"

	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/value"
)

// Policies is what an action declares about who may do it, how often, and on what view of the world.
type Policies struct {
	HumanDecides  *HumanDecides
	Principals    PrincipalPolicy
	Observability string
	Freshness     Freshness
	// DeclaresFreshness is set if any axis of Freshness is.
	DeclaresFreshness bool
	Concurrency       Concurrency

	// authored keeps each declaration as it was written, for the compiled spec.
	authored []value.Field
}

// HumanDecides marks a choice that belongs to a person.
type HumanDecides struct {
	About    string
	DoneWhen filter.Filter
}

// PrincipalPolicy says which kinds of actor an action is for.
type PrincipalPolicy struct {
	// MayInvoke lists "human", "agent" or "system". Nil admits anyone.
	MayInvoke             []string
	DecisionOwner         string
	RequiresHumanApproval bool
}

// Freshness holds the response to each of FreshnessAxes, or "" where none is declared.
type Freshness [4]string

// FreshnessAxes names the ways in which the world can move after an action was offered.
var FreshnessAxes = []string{"guardChanges", "readChanges", "writeChanges", "positionChanges"}

// The modes in which fires hold each other up.
const (
	SingleFlight = "single-flight"
	Once         = "once"
)

// Concurrency says whether fires of one action hold each other up.
type Concurrency struct {
	// Mode is "", "parallel", "single-flight" or "once".
	Mode string
	// Scope is "action", "instance" or "payload".
	Scope string
	// Formerly is the id under which a renamed action keeps its receipts, or "".
	Formerly string
}

const longestAbout = 200

var policyReaders = []struct {
	key  string
	read func(f fields, key string, a *Action)
}{
	{"humanDecides", readHumanDecides},
	{"principalPolicy", readPrincipalPolicy},
	{"observability", readObservability},
	{"freshness", readFreshness},
	{"concurrency", readConcurrency},
}

func readPolicies(f fields, a *Action) {
	for _, policy := range policyReaders {
		if f.get(policy.key).Given() {
			policy.read(f, policy.key, a)
			a.authored = append(a.authored, value.F(policy.key, f.data(policy.key)))
		}
	}
}

func readHumanDecides(f fields, key string, a *Action) {
	f, a.HumanDecides = f.child(key), &HumanDecides{}
	if f.get("about").Given() {
		a.HumanDecides.About = f.sentence("about")
		if length := text.Len(a.HumanDecides.About); length > longestAbout {
			f.fault("about", "is "+strconv.Itoa(length)+" characters long. The limit is "+strconv.Itoa(longestAbout))
		}
	}
	if f.get("doneWhen").Given() {
		a.HumanDecides.DoneWhen = f.requiredFilter("doneWhen")
	}
}

func readPrincipalPolicy(f fields, key string, a *Action) {
	f = f.child(key)
	a.Principals = PrincipalPolicy{f.names("mayInvoke"), f.text("decisionOwner"), f.flag("requiresHumanApproval")}
	if a.Principals.MayInvoke != nil && len(a.Principals.MayInvoke) == 0 {
		f.fault("mayInvoke", `is empty. List one or more of "human", "agent", "system", or leave it out`)
	}
}

func readObservability(f fields, key string, a *Action) {
	a.Observability = f.text(key)
	if a.Observability == "postcondition" && !a.Verify.Declared() {
		f.fault(key, `is "postcondition", which needs a "verify" or a "verifyPage" beside it`)
	}
	if a.Observability == "navigation" && a.GoTo == "" {
		f.fault(key, `is "navigation", which needs a "goTo" beside it`)
	}
}

func readFreshness(f fields, key string, a *Action) {
	axes := f.child(key)
	a.DeclaresFreshness = true
	names := axes.authored.Entries().Keys()
	if len(names) == 0 {
		f.fault(key, "is empty. Give one of "+text.List(FreshnessAxes)+", or leave it out")
	}
	for at, axis := range FreshnessAxes {
		a.Freshness[at] = axes.text(axis)
		if a.Freshness[at] == "" && slices.Contains(names, axis) {
			axes.fault(axis, "must be one of "+text.List(freshnessResponses)+", not undefined")
		}
	}
}

func readConcurrency(f fields, key string, a *Action) {
	f = f.child(key)
	mode, scope := f.text("mode"), f.text("scope")
	if mode == "parallel" && scope != "" {
		f.fault("scope", `means nothing with the mode "parallel". Leave it out, or use "single-flight" or "once"`)
	}
	a.Concurrency = Concurrency{mode, cmp.Or(scope, "action"), f.text("formerly")}
}
