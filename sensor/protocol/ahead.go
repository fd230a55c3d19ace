package protocol

import (
	"slices"

	"footfall/core/value"
)

// A standing query is answered at each gesture. These stand in it for what only the gesture can say.
const (
	// EachRef is a Ref: every element on the gesture's path.
	EachRef = -1
	// GestureRow is a key: the row that the gesture is in, or else the latest one that was.
	GestureRow = ""
)

// Answers is what a page said to some queries, all as of one moment.
type Answers struct {
	snapshot Snapshot
	// at gives the place of each query's result, by the query's text.
	at map[string]int
}

func (q Query) text() string { return value.Of(q).Literal() }

// AnswersTo pairs queries with the snapshot that answers them.
func AnswersTo(queries []Query, s Snapshot) *Answers {
	a := &Answers{snapshot: s, at: make(map[string]int, len(queries))}
	for i, q := range queries {
		a.at[q.text()] = i
	}
	return a
}

// ReadAnswers takes the queries as an adapter was sent them, with any stand-ins filled in, and its answer.
func ReadAnswers(queries, answer value.Value) *Answers {
	a := &Answers{snapshot: ReadSnapshot(answer, len(queries.Items())), at: map[string]int{}}
	for i, q := range queries.Items() {
		a.at[q.Literal()] = i
	}
	return a
}

func (a *Answers) answer(queries []Query) (s Snapshot, complete bool) {
	s = Snapshot{Address: a.snapshot.Address, Departure: a.snapshot.Departure, Results: make([]Result, len(queries))}
	for i, q := range queries {
		at, known := a.at[q.text()]
		if !known {
			return s, false
		}
		s.Results[i] = a.snapshot.Results[at]
	}
	return s, true
}

// Ahead lets a caller that cannot wait read a page that is a message away. The caller is first rehearsed to learn
// its queries, and then run with their answers at hand. Any other read goes to the page as usual.
type Ahead struct {
	Page Reader

	rehearsed *[]Query
	atHand    *Answers
}

// Read implements Reader. It never mixes answers from two moments.
func (a *Ahead) Read(queries []Query, answer func(Snapshot, error)) {
	if a.rehearsed != nil {
		*a.rehearsed = append(*a.rehearsed, queries...)
		return
	}
	if a.atHand != nil {
		if s, complete := a.atHand.answer(queries); complete {
			answer(s, nil)
			return
		}
	}
	a.Page.Read(queries, answer)
}

// Rehearse returns the queries that read asks, each once. None is answered, so read must change nothing before it has an answer.
func (a *Ahead) Rehearse(read func()) (queries []Query) {
	a.rehearsed = &queries
	defer func() { a.rehearsed = nil }()
	read()
	seen := map[string]bool{}
	return slices.DeleteFunc(queries, func(q Query) bool {
		text := q.text()
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
}

// With runs a step with answers at hand. They are not kept, since the page moves on.
func (a *Ahead) With(answers *Answers, step func()) {
	outer := a.atHand
	defer func() { a.atHand = outer }()
	a.atHand = answers
	step()
}
