package settle

import (
	"slices"
	"testing"

	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/world"
)

func TestAFireMovesOnlyAlongTheTable(t *testing.T) {
	allowed := map[state][]state{
		opened:     {accepted, settled},
		accepted:   {stored, watching, settled},
		stored:     {dispatched, watching, settled},
		dispatched: {watching, settled},
		watching:   {atRest, settled},
		atRest:     {settled},
	}
	for from := opened; from <= settled; from++ {
		for to := opened; to <= settled; to++ {
			f, want := &Fire{state: from}, from
			if slices.Contains(allowed[from], to) {
				want = to
			}
			if moved := f.enter(to); f.state != want || moved != (want != from) {
				t.Errorf("from %d to %d: moved=%v, now in %d, want %d", from, to, moved, f.state, want)
			}
		}
	}
}

// notingOwner settles each fire that it is asked to conclude, and notes the state that it was in.
type notingOwner struct {
	book      *Book
	concluded []state
}

func (o *notingOwner) Conclude(f *Fire, answer Answer) {
	o.concluded = append(o.concluded, f.state)
	o.book.Conclude(f, answer) // As a listener might.
	o.book.Settle(f.Record, o.book.Conclusion(f, answer))
}
func (*notingOwner) Reserve(_ *Fire, answer func(*world.Rest)) { answer(nil) }
func (*notingOwner) Unstored(*Fire, *world.Rest)               {}
func (*notingOwner) FinishCapture(*world.Record, *world.Rest)  {}
func (*notingOwner) Closed(*Fire, *world.Rest)                 {}
func (*notingOwner) Settled(*world.Record)                     {}

// blankPage is a page check with nothing to check.
type blankPage struct{ PageCheck }

func (blankPage) Before(done func()) { done() }
func (blankPage) Baseline() Baseline { return Baseline{} }

func TestEveryRunnerPassesThroughTheSameStates(t *testing.T) {
	for name, runner := range map[string]Runner{"handler": Handler, "driver": Driver, "caller": Caller, "person": Person} {
		t.Run(name, func(t *testing.T) {
			h, w, owner := &host.Manual{}, world.New(world.Options{}), &notingOwner{}
			b := New(owner, w, h, &host.Warner{})
			owner.book = b
			record := w.Draft("a", world.Cause{ActionID: "a"}, world.Attribution{}, 0)
			f := b.Open(record, &graph.Action{}, CommitThenRun, runner)
			want := func(s state) {
				t.Helper()
				if s < watching {
					b.Conclude(f, Answer{}) // Too early, so it must change nothing.
				}
				if f.state != s {
					t.Fatalf("in state %d, want %d", f.state, s)
				}
			}
			want(opened)
			if runner == Person {
				f.Deadline = &Deadline{}
			}
			b.Accept(f)
			if runner == Handler || runner == Driver {
				b.Schedule(f, false, func() {}, func() {})
				want(accepted)
				h.Drain()
			}
			if runner == Driver {
				want(stored)
				f.PageCheck = blankPage{}
				b.Dispatch(f, true, func(Readiness) {})
			}
			want(dispatched)
			b.Watch(f)
			want(watching)
			b.Conclude(f, Answer{})
			want(settled)
			if !slices.Equal(owner.concluded, []state{atRest}) {
				t.Errorf("concluded in the states %v, want once, at rest", owner.concluded)
			}
		})
	}
}
