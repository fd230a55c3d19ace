package session

import (
	"errors"
	"slices"

	"footfall/core/host"
	"footfall/core/policy/once"
	"footfall/core/state/settle"
	"footfall/core/store/codec"
	"footfall/core/store/journal"
	"footfall/core/value"
)

// Storage says where a session comes from, and where it is kept. The zero Storage starts afresh and keeps nothing.
type Storage struct {
	// Resume is a snapshot to continue from.
	Resume *string
	// Store keeps the session under Key, and no handler starts before it has acknowledged the fire.
	Store journal.Store
	Key   string
	// Shared is where the tabs of an origin keep their receipts, under StrictOnce. Seed is a random text that names this session's.
	Shared once.SharedStore
	Seed   string
	// Room is how many bytes of history the store may be given, or 0 for as many as fit.
	Room int
	// Revisited says that the document was reloaded or gone back to, and so is no answer to a fire.
	Revisited bool
	// ErrorOfClass makes what stands in for a thrown error that was stored. It may be nil.
	ErrorOfClass func(class string) value.Value
}

func readResume(authored value.Value) (*string, error) {
	switch resume := authored.Get("resume"); {
	case resume.IsNullish():
		return nil, nil
	case resume.Readable() != nil:
		return nil, errors.New(host.Prefix + "the snapshot cannot be resumed: " + resume.Readable().Error() + ". Lower retention.rows to keep it smaller.")
	case !resume.IsString():
		return nil, value.TypeError(host.Prefix + `the option "resume" must be the text that snapshot() returned, not ` + resume.TypeName() + ".")
	case authored.Get("persist").Truthy():
		return nil, value.TypeError(host.Prefix + `the options "resume" and "persist" each say which session to continue. Give one of them.`)
	default:
		return new(resume.Str()), nil
	}
}

// newJournal must be called only once for a session that is stored, since it makes the books anew.
func (s *Session) newJournal() *journal.Journal {
	open := s.fires.Fires(settle.Carrier{Action: s.storedAction, PageCheck: s.carryCheck, Flight: s.once.FlightColumn})
	return journal.New(journal.Options{
		Store: s.options.Store, Key: s.options.Key, Room: s.options.Room, Warn: &s.warn, Defer: s.host.Defer,
		Books: slices.Concat(
			s.world.Books(), []*journal.Book{open}, s.approvals.Books(), s.offers.Books(),
			[]*journal.Book{s.journeys.Frames(), s.surface.Moves(), s.deadEnds.book(), s.watchBook()},
		),
		Receipts: s.once.Receipts(), Counters: s.counters, Clear: s.clear, ClearReceipts: s.once.ClearReceipts,
	})
}

func (s *Session) counters(c *codec.Row) {
	c.Group(s.world.Counters)
	c.Group(s.once.Counters)
	c.Group(s.approvals.Counters)
	c.Group(s.offers.Counters)
	c.Group(s.journeys.Counters)
	c.Group(s.surface.Counters)
	c.Group(s.work.Counters)
	c.Group(func(c *codec.Row) {
		tap := s.stateTap
		c.Flag(&tap)
		c.Int(&s.lastGesture)
		c.Int(&s.claim.record)
		c.Text(&s.claim.page)
		s.stateTap = orElse(s.options.StateTap, tap || s.stateTap)
	})
	s.callers.columns(c)
}

func (s *Session) clear() {
	s.dropWatches()
	s.fires.Clear()
	s.world.Clear()
	s.once.ClearFlights()
	s.approvals.Clear()
	s.offers.Clear()
	s.journeys.Clear()
	s.surface.Clear()
	s.deadEnds.clear()
	s.listings, s.callers = listings{}, callers{}
	s.claim, s.lastGesture = claim{}, 0
}

// begin fills the books, from storage or with a first page. What the options give is newer than what is stored.
func (s *Session) begin(start string) error {
	resumed := s.options.Resume != nil
	s.deadEnds.clear()
	if resumed {
		if err := s.newJournal().Resume(*s.options.Resume); err != nil {
			return errors.New(host.Prefix + "the snapshot cannot be resumed: " + err.Error() + ". Pass the text that snapshot() returned, unchanged.")
		}
		s.options.Resume = nil
	} else if s.options.Store != nil {
		s.journal = s.newJournal()
		s.fires.Journal, resumed = s.journal, s.journal.Load()
	}
	if !resumed {
		s.world.MoveTo(start, false)
	}
	s.loaded()
	if s.world.Assume(s.options.State) && resumed {
		s.world.Bump()
		s.world.BumpState()
	}
	if resumed && s.options.Node != nil {
		if start != s.world.Node {
			s.world.Bump()
		}
		s.world.MoveTo(start, false)
	}
	return nil
}

// loaded makes the books whole before any of the app's code can run, and then deals with the fires that were open.
func (s *Session) loaded() {
	s.world.Loaded()
	s.approvals.Loaded()
	s.offers.Loaded()
	s.journeys.Loaded()
	s.adoptOrphans()
	s.once.Shared.Prune()
	s.once.Adopt(s.world.Record)
	s.surface.Loaded()
	s.fires.Loaded()
	for _, f := range s.fires.Awaiting() {
		s.carryOn(f)
	}
	s.handOverWatches()
	s.trimLedgers()
	if s.journal != nil {
		s.journal.GiveWarnings()
	}
}

// Snapshot returns all that outlives a page, as JSON that Options.Resume takes.
func (s *Session) Snapshot() string {
	s.makeWay(true)
	if s.journal != nil {
		return s.journal.Snapshot()
	}
	return s.newJournal().Snapshot()
}

// keepUp is small enough to be inlined, so that a session with no store makes no call.
func (s *Session) keepUp() {
	if s.journal != nil {
		s.CatchUp()
	}
}

// CatchUp takes in what another document has stored meanwhile. The session stays on this document's page.
func (s *Session) CatchUp() {
	if !s.journal.Behind() {
		return
	}
	home, left := s.home, s.world.Position
	if !left.Unconfirmed {
		home = &left.Node
	}
	s.revisited = true
	if !s.journal.Load() {
		s.world.MoveTo(left.Node, left.Unconfirmed)
	}
	s.journal.TouchCounters()
	s.loaded()
	if home != nil {
		s.Sync(*home, Stimulus{})
	}
	s.structureMoved()
	s.Refresh()
}

// Forget erases what the session has stored and the receipts that its tabs share, and stores nothing more.
func (s *Session) Forget() {
	s.journal.Close(true)
	s.once.Shared.Close(true)
}

// Close stores what is waiting, and lets go of the store. Then it answers whoever waits for a fire.
func (s *Session) Close() {
	s.closed = true
	s.makeWay(true)
	s.journal.Close(false)
	s.once.Shared.Close(false)
	s.dropWatches()
	s.fires.Clear()
	s.fires.Loaded()
}
