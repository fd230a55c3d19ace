package schema

import (
	"slices"

	"footfall/core/value"
)

// Combinators can multiply the work for each level of a value, so a check gives up past these limits.
const (
	mostSteps    = 250_000
	deepestCheck = 600
	mostIssues   = 11
	// bytesPerStep is how much text counts as one step.
	bytesPerStep = 256
)

// Issue is a part of a value and what is wrong with it. It never holds the part itself.
type Issue struct {
	Path    []string
	Problem string
}

// run is one check.
type run struct {
	match  Matcher
	path   []string
	issues []Issue
	// trying is above 0 where a failure is only an answer, as under "not".
	trying       int
	steps, depth int
	// undecided ends the check. No combinator can turn it into a pass.
	undecided *Issue
}

// marks says which items or properties of a value have been evaluated. It is nil if no schema asks.
type marks []bool

func (m marks) set(i int) {
	if m != nil {
		m[i] = true
	}
}

// Check returns the first few issues of plain JSON data, or nil if it is valid.
func (s *Schema) Check(data value.Value) []Issue {
	r := &run{match: s.match}
	r.check(s.root, data, nil)
	if r.undecided != nil {
		return []Issue{*r.undecided}
	}
	return r.issues
}

func (r *run) giveUp(why string) {
	if r.undecided == nil {
		r.undecided = &Issue{slices.Clone(r.path), why}
	}
}

// spend reports whether the check may go on.
func (r *run) spend(steps int) bool {
	r.steps += steps
	if r.steps > mostSteps || r.depth > deepestCheck {
		r.giveUp("is too large or too deeply nested to be checked")
	}
	return r.undecided == nil
}

// require returns holds, and notes the keyword if it is false.
func (r *run) require(holds bool, keyword string) bool {
	if !holds {
		r.note("fails " + keyword)
	}
	return holds
}

func (r *run) note(problem string) {
	if r.trying == 0 && len(r.issues) < mostIssues {
		r.issues = append(r.issues, Issue{slices.Clone(r.path), problem})
	}
}

// wantsMore reports whether anything is gained by looking past a failure.
func (r *run) wantsMore() bool {
	return r.trying == 0 && len(r.issues) < mostIssues && r.undecided == nil
}

// check adds what a schema evaluated to outer if it holds. A nil schema is a keyword that is absent.
func (r *run) check(n *node, v value.Value, outer marks) bool {
	if n == nil {
		return true
	}
	if n.never {
		r.note("is not allowed")
		return false
	}
	var own marks
	if outer != nil || n.one["unevaluatedItems"] != nil || n.one["unevaluatedProperties"] != nil {
		own = make(marks, len(v.Items()))
	}
	r.depth++
	holds := r.spend(1+len(own)) && r.checkValue(n, v) && r.checkParts(n, v, own) && r.checkCombined(n, v, own) && r.checkRest(n, v, own)
	r.depth--
	for i, evaluated := range own {
		if holds && evaluated {
			outer.set(i)
		}
	}
	return holds
}

// try is check with no issue noted.
func (r *run) try(n *node, v value.Value, outer marks) bool {
	r.trying++
	holds := r.check(n, v, outer)
	r.trying--
	return holds
}

func (r *run) checkCombined(n *node, v value.Value, own marks) bool {
	for _, inner := range n.lists["allOf"] {
		if !r.check(inner, v, own) {
			return false
		}
	}
	if condition := n.one["if"]; condition != nil {
		branch := "else"
		if r.try(condition, v, own) {
			branch = "then"
		}
		if !r.check(n.one[branch], v, own) {
			return false
		}
	}
	anyOf, oneOf, not := n.lists["anyOf"], n.lists["oneOf"], n.one["not"]
	return r.check(n.one["$ref"], v, own) &&
		r.require(anyOf == nil || r.countHolding(anyOf, v, own, 1) > 0, "anyOf") &&
		r.require(oneOf == nil || r.countHolding(oneOf, v, own, 2) == 1, "oneOf") &&
		r.require(not == nil || !r.try(not, v, nil), "not")
}

// countHolding stops at enough, unless what the rest evaluate is asked for.
func (r *run) countHolding(schemas []*node, v value.Value, own marks, enough int) (count int) {
	for _, inner := range schemas {
		if r.try(inner, v, own) {
			count++
		}
		if count >= enough && own == nil {
			break
		}
	}
	return count
}
