package capture

import (
	"footfall/core/base/ordered"
	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/value"
	"footfall/core/world"
)

// Env is what a book works with.
type Env struct {
	World *world.World
	Host  host.Host
	Warn  *host.Warner
	// Announce tells listeners that a record has changed.
	Announce func(*world.Record)
	// Clicked records a person's click inside a sensed anchor. turn numbers the gesture on a real page, or is 0.
	Clicked func(actionID string, turn int)
}

// Book holds one session's sense declarations, anchors and trails.
type Book struct {
	env     Env
	sensed  map[string]*Options
	watches map[string]*watch
	// following gives the options of each fire that may yet fail.
	following     map[*world.Record]*Options
	trails        ordered.Map[string, []Event]
	trailsDropped int
}

// New returns an empty book.
func New(env Env) *Book {
	return &Book{env: env, sensed: map[string]*Options{}, watches: map[string]*watch{}, following: map[*world.Record]*Options{}}
}

// Adopt keeps a set of options, and watches their anchor if they ask for that, until it is released.
// Later calls of release do nothing.
func (b *Book) Adopt(actionID string, o *Options) (release func()) {
	functions, unwatch := o.functions().Retain(), func() {}
	if o.Anchor != nil {
		if anchor := o.Anchor(); anchor != nil {
			unwatch = b.watch(actionID, anchor, o)
		} else {
			b.env.Warn.Once("no anchor", actionID, text.Quote(actionID)+` asks to be watched, but its "anchor" gave no element, so nothing is sensed. `+
				"Register it once the element exists.")
		}
	}
	released := false
	return func() {
		if !released {
			released = true
			unwatch()
			functions.Release()
		}
	}
}

// Sense has a person's clicks at an anchor recorded as an action. Its release leaves a newer declaration alone.
func (b *Book) Sense(actionID string, o *Options) (release func()) {
	b.sensed[actionID] = o
	abandon := b.Adopt(actionID, o)
	return func() {
		abandon()
		if b.sensed[actionID] == o {
			delete(b.sensed, actionID)
		}
	}
}

// Sensed returns an action's sense declaration, or nil.
func (b *Book) Sensed(actionID string) *Options { return b.sensed[actionID] }

// Begin captures what a fire starts from, and opens its window. It runs no app code.
func (b *Book) Begin(r *world.Record, action *graph.Action, o *Options, input value.Value, turn int) {
	r.Captured, b.following[r] = &world.Captured{Before: before(r, action, input)}, o
	o.functions().Retain()
	if w := b.watches[action.ID]; w != nil {
		w.open(r, o, turn)
	}
}

// Fail captures a fire's first failure. o is for one that is at rest already.
func (b *Book) Fail(r *world.Record, o *Options, thrown value.Value) {
	if followed := b.following[r]; followed != nil {
		o = followed
	}
	if r.Captured != nil && !r.Captured.Failure.Given() {
		if o == nil {
			o = &Options{}
		}
		failure := o.failure(thrown)
		b.env.World.Capture(r, func(c *world.Captured) { c.Failure = failure })
	}
}

// Rest is told of a fire that has captured something, just before it gets its settlement.
func (b *Book) Rest(r *world.Record, rest *world.Rest) {
	now := b.env.Host.Now()
	b.env.World.Capture(r, func(c *world.Captured) {
		c.After = value.Object(value.F("at", value.Number(now)), value.F("ms", value.Number(now-r.Timestamp)),
			value.F("effectStatus", value.String(string(rest.EffectStatus))), value.F("outcome", value.String(string(r.Outcome))))
	})
	if o := b.following[r]; o != nil {
		delete(b.following, r)
		o.functions().Release()
	}
	if w := b.watches[r.Cause.ActionID]; w != nil {
		w.rest(r)
	}
}
