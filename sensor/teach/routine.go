package teach

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/tools/mapedit"
	"footfall/core/value"
	"footfall/core/world"
)

// lessonPrefix starts the id of a step that a person showed, which history does not have.
const lessonPrefix = "lesson/"

// sameGestureMs is how far apart a lesson and the sensor's record of one gesture can be.
const sameGestureMs = 3000

// Showing is one time that an action was shown. It holds nothing that was typed.
type Showing struct {
	example *example
	// draft is nil if it gave none.
	draft *Draft
	// times has that of each of its gestures, in order.
	times []float64
}

func showingOf(e *example, d *Draft, lessons value.Value) Showing {
	s := Showing{example: e, draft: d}
	for _, lesson := range e.lessons {
		s.times = append(s.times, lessons.Items()[lesson].Get("at").Num())
	}
	return s
}

func (s Showing) time() float64 { return s.times[len(s.times)-1] }

func (s Showing) id() string { return lessonPrefix + strconv.Itoa(s.example.lesson) }

// Encode writes what a person picks a step by.
func (s Showing) Encode(w value.Writer) {
	w.Value(value.Sparse(value.TextField("id", s.id()), value.TextField("does", s.draft.gesture), value.F("timestamp", value.Number(s.time()))))
}

func (s Showing) step(actionID string) mapedit.Shown {
	step := mapedit.Shown{Action: actionID}
	if s.example.list != nil {
		step.Row = s.example.list.key.text
	}
	for _, f := range s.example.inputs {
		if f.edited && f.key != "" {
			step.Keys = append(step.Keys, f.key)
		}
	}
	return step
}

// ShownByPerson lists what a person did that worked while they taught, and that history does not have as an action of the map.
func (l *Learnt) ShownByPerson(m value.Value, w *world.World) []Showing {
	return keep(l.showings, func(s Showing) bool {
		if s.example.byAgent || s.draft == nil || s.draft.failed {
			return false
		}
		id := idIn(m, s.draft)
		return !slices.ContainsFunc(w.KeptFires(), func(fire *world.Record) bool {
			return fire.Cause.ActionID == id && !fire.Driven && math.Abs(fire.Timestamp-s.time()) < sameGestureMs
		})
	})
}

// idIn gives the id under which a map has a draft, or "".
func idIn(m value.Value, d *Draft) string {
	b := &builder{m}
	for _, table := range [][]string{b.tableFor(d), {"pages", b.page(d.page), "actions"}, {"actions"}} {
		for _, known := range mapedit.At(m, table...).Fields() {
			if value.Equal(controlOf(known.Value.Get("binding")), controlOf(d.binding)) {
				return idOf(table, known.Key)
			}
		}
	}
	return ""
}

// pickedStep is a fire of a declared action, a visit by address, or else a showing.
type pickedStep struct {
	time    float64
	fire    *world.Record
	visit   *Draft
	showing Showing
}

// SaveRoutine adds a routine to a map, together with the drafts of its steps that the map lacks.
// ids are those of performed fires, an agent's uses among them, and of what ShownByPerson lists.
func (l *Learnt) SaveRoutine(m value.Value, w *world.World, name, does string, ids []string) (value.Value, error) {
	steps, err := l.pick(m, w, ids)
	if err != nil {
		return m, err
	}
	slices.SortStableFunc(steps, func(a, b pickedStep) int { return cmp.Compare(a.time, b.time) })
	var run []mapedit.Shown
	for _, step := range steps {
		if step.fire != nil {
			run = append(run, mapedit.ShownBy(step.fire))
			continue
		}
		if step.visit != nil {
			run = append(run, mapedit.Shown{})
			continue
		}
		// All examples of an action have been made one draft, which may be in another place than this one's.
		key := step.showing.draft.Key()
		draft := l.drafts[slices.IndexFunc(l.drafts, func(d *Draft) bool { return d.Key() == key })]
		if idIn(m, draft) == "" {
			m, err = l.Accept(m, []value.Value{value.String(key)})
		}
		if err != nil {
			return m, err
		}
		run = append(run, step.showing.step(idIn(m, draft)))
	}
	// A visit is offered on the pages of the other steps too, so it is added after them.
	b := &builder{m}
	for i, step := range steps {
		if step.visit != nil {
			run[i].Action = b.visit(step.visit)
		}
	}
	m = b.Value
	return mapedit.AddRoutine(m, name, does, run)
}

func (l *Learnt) pick(m value.Value, w *world.World, ids []string) (steps []pickedStep, err error) {
	fires, err := mapedit.RunOf(w, keep(ids, func(id string) bool { return !strings.HasPrefix(id, lessonPrefix) }))
	if err != nil {
		return nil, err
	}
	byPerson := l.ShownByPerson(m, w)
	for _, id := range keep(ids, func(id string) bool { return strings.HasPrefix(id, lessonPrefix) }) {
		i := slices.IndexFunc(byPerson, func(s Showing) bool { return s.id() == id })
		if i < 0 {
			return nil, errors.New(host.Prefix + "one of those steps is no longer among the lessons. Pick the steps again.")
		}
		steps = append(steps, pickedStep{time: byPerson[i].time(), showing: byPerson[i]})
	}
	for _, fire := range fires {
		if !graph.IsMade(fire.Cause.ActionID) {
			steps = append(steps, pickedStep{time: fire.Timestamp, fire: fire})
			continue
		}
		own, err := l.stepsOfUse(w, fire, fires)
		if err != nil {
			return nil, err
		}
		steps = append(steps, own...)
	}
	return steps, nil
}

// stepsOfUse gives the showings that a use ended. It gives none for a use that only led up to one of the run's, or that only moved the view.
func (l *Learnt) stepsOfUse(w *world.World, use *world.Record, run []*world.Record) (steps []pickedStep, err error) {
	madeAt := func(time float64) (made *world.Record) {
		for _, fire := range w.KeptFires() {
			if fire.Driven && fire.Timestamp <= time {
				made = fire
			}
		}
		return made
	}
	isCovered := movesView(use)
	for _, s := range l.showings {
		if !s.example.byAgent || !slices.ContainsFunc(s.times, func(time float64) bool { return madeAt(time) == use }) {
			continue
		}
		last := madeAt(s.time())
		if s.draft == nil || !slices.Contains(run, last) {
			return nil, noAction(use)
		}
		isCovered = true
		if last == use {
			steps = append(steps, pickedStep{time: s.time(), showing: s})
		}
	}
	if isCovered {
		return steps, nil
	}
	if visit := l.visitFor(use); visit != nil {
		return []pickedStep{{time: use.Timestamp, visit: visit}}, nil
	}
	return nil, noAction(use)
}

func movesView(use *world.Record) bool {
	gesture, _, _ := strings.Cut(strings.TrimPrefix(use.Cause.ActionID, graph.UsePrefix), "/")
	return gesture == "scroll" || gesture == "hover"
}

func noAction(use *world.Record) error {
	return errors.New(host.Prefix + text.Quote(use.Cause.Does) + " gave no draft of its own, so it cannot be a step. " +
		"Leave it out, pick the step that finished it too, or do it again through a link or a button.")
}
