package journey

import (
	"cmp"
	"slices"

	"footfall/core/graph"
	"footfall/core/value"
	"footfall/core/world"
)

// Status is where a frame stands.
type Status string

// The statuses. A frame is Demoted when its journey's precondition stops holding.
const (
	Open      Status = "open"
	Completed Status = "completed"
	Cancelled Status = "cancelled"
	Demoted   Status = "demoted"
)

// Frame is one run of a journey.
type Frame struct {
	Journey   *graph.Journey
	Status    Status
	Principal world.Principal
	OpenedAt  float64
	// These are the session's version before the frame's own bump.
	OpenedAtVersion, ClosedAtVersion int
	// InferredSteps lists those that nobody fired, but that a state report points to.
	FiredSteps, InferredSteps []string

	// counted says, for each step, how many fires of it have committed in this frame and still stand.
	counted map[string]int
	// dropped is set once it has left the ledger.
	dropped bool
}

// has reports whether an action is one of the frame's steps. A nil frame has none.
func (f *Frame) has(actionID string) bool {
	return f != nil && slices.Contains(f.Journey.Steps, actionID)
}

// Narrow keeps the actions that are steps of the frame or ways out of it. A nil frame keeps all.
func (f *Frame) Narrow(actions []*graph.Action) []*graph.Action {
	if f == nil {
		return actions
	}
	return slices.DeleteFunc(slices.Clone(actions), func(a *graph.Action) bool { return !f.has(a.ID) && a.Role != "cancel" && a.Role != "back" })
}

// Done reports whether a step was fired or inferred in this frame.
func (f *Frame) Done(step string) bool {
	return slices.Contains(f.FiredSteps, step) || slices.Contains(f.InferredSteps, step)
}

// StepsDone counts the journey's steps that are Done.
func (f *Frame) StepsDone() (count int) {
	for _, step := range f.Journey.Steps {
		if f.Done(step) {
			count++
		}
	}
	return count
}

// Finished reports whether every step is Done.
func (f *Frame) Finished() bool { return f.StepsDone() == len(f.Journey.Steps) }

// Current returns the open frame, or nil.
func (b *Book) Current() *Frame { return b.open }

// Closed returns the closed frames, oldest first.
func (b *Book) Closed() []*Frame { return b.closed.Rows() }

// Latest returns a journey's open frame, or else the last that closed, or nil.
func (b *Book) Latest(j *graph.Journey) *Frame { return cmp.Or(b.frameOf(j), b.lastClosed[j.ID]) }

// DemotedSince returns the frames that were demoted at or after a version, oldest first.
func (b *Book) DemotedSince(version int) []*Frame {
	return b.demoted.From(version, func(f *Frame) int { return f.ClosedAtVersion })
}

// Begin opens a frame for a journey that Check has let through.
func (b *Book) Begin(j *graph.Journey, source world.Principal, now float64) *Frame {
	b.open = &Frame{
		Journey: j, Status: Open, Principal: source, OpenedAt: now, OpenedAtVersion: b.env.World.Version,
		counted: map[string]int{},
	}
	return b.open
}

// Close ends the open frame and returns it, or nil. With no status it goes by whether the frame is Finished.
func (b *Book) Close(status Status) *Frame {
	f := b.open
	if f == nil {
		return nil
	}
	if status == "" {
		status = Cancelled
		if f.Finished() {
			status = Completed
		}
	}
	f.Status, f.ClosedAtVersion, f.counted = status, b.env.World.Version, nil
	b.open, b.lastClosed[f.Journey.ID] = nil, f
	b.stored.Touch(b.closed.Next())
	b.closed.Append(f)
	if status == Demoted {
		b.demoted.Append(f)
	}
	return f
}

// Lapsed reports whether the open frame is to be demoted. A last step may falsify its own journey's precondition.
func (b *Book) Lapsed() bool {
	return b.open != nil && !b.open.Journey.Precondition.Passes(&b.env.World.State) && !b.open.Finished()
}

// openNumber numbers the open frame among all, from 1.
func (b *Book) openNumber() int { return b.closed.Next() + 1 }

// Committed counts a fire towards the open frame.
func (b *Book) Committed(r *world.Record) {
	if f, step := b.open, r.Cause.ActionID; f.has(step) {
		f.counted[step]++
		if f.counted[step] == 1 {
			f.FiredSteps = append(f.FiredSteps, step)
		}
		r.CountedIn = b.openNumber()
	}
}

// TakenBack undoes Committed. The step stays done if another fire of it stands.
func (b *Book) TakenBack(r *world.Record) {
	if f, step := b.open, r.Cause.ActionID; f.has(step) && r.CountedIn == b.openNumber() {
		r.CountedIn = 0
		f.counted[step]--
		if f.counted[step] == 0 {
			f.FiredSteps = slices.DeleteFunc(f.FiredSteps, func(fired string) bool { return fired == step })
		}
	}
}

// Encode writes the frame, or null.
func (f *Frame) Encode(w value.Writer) {
	if f == nil {
		w.Value(value.Null)
		return
	}
	w.Object()
	w.Key("journeyId").String(f.Journey.ID)
	w.Key("status").String(string(f.Status))
	w.Key("principal").String(string(f.Principal))
	w.Key("openedAt").Number(f.OpenedAt)
	w.Key("openedAtVersion").Int(f.OpenedAtVersion)
	value.WriteStrings(w.Key("firedSteps"), f.FiredSteps)
	value.WriteStrings(w.Key("inferredSteps"), f.InferredSteps)
	if f.Status != Open {
		w.Key("closedAtVersion").Int(f.ClosedAtVersion)
	}
	w.End()
}
