package teach

import "footfall/core/value"

// Learnt is what some lessons suggest.
type Learnt struct {
	Notices []value.Value
	lessons value.Value
}

// Learn is a pure function of the lessons.
func Learn(lessons value.Value) *Learnt { return &Learnt{lessons: lessons} }

// DraftsFor lists the drafts that a map lacks.
func (l *Learnt) DraftsFor(value.Value, []string) []*Proposal { return Propose(l.lessons) }

// Accept adds drafts to a map.
func (l *Learnt) Accept(m value.Value, _ []value.Value) (value.Value, error) {
	return Merge(m, l.lessons, nil)
}
