// Package inspect describes a session to a developer. Looking leaves no trace: it writes no row and mints no offer.
package inspect

import (
	"slices"

	"footfall/core/policy/approval"
	"footfall/core/policy/explore"
	"footfall/core/session"
	"footfall/core/value"
)

// Overview says where the session is and how much each ledger holds. Its cost does not depend on history.
func Overview(s *session.Session) value.Encoder {
	world, waiting := s.World(), len(unanswered(s))
	first, next := world.Span()
	failures, revision := world.Failures()
	return value.EncoderFunc(func(w value.Writer) {
		w.Object()
		w.Key("graphId").String(s.Graph().ID)
		w.Key("page").String(world.Node)
		w.Key("first").Int(first)
		w.Key("next").Int(next)
		w.Key("gaps").Int(len(world.Gaps()) + failures)
		w.Key("gapsEver").Int(world.GapsEver() + revision)
		w.Key("waiting").Int(waiting)
		w.Key("enforced").Bool(s.Approvals().Enforced())
		w.End()
	})
}

// unanswered is empty unless approval is enforced, since only then can a person answer.
func unanswered(s *session.Session) []*approval.Ask {
	if !s.Approvals().Enforced() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Approvals().Unspent()), func(a *approval.Ask) bool { return !a.Unanswered() })
}

// Asks lists the asks that wait for a person and each yes that can still be used, with its receipts and card if those are on record.
// The standing permissions follow.
func Asks(s *session.Session) value.Encoder {
	var list []value.Value
	book := s.Approvals()
	for _, ask := range book.InView() {
		fields := value.Of(book.Find(ask.ID)).Fields()
		if row := book.LastRow(ask.ID, approval.Asked); row != nil && row.Receipts != nil {
			fields = append(fields, value.F("receipts", value.Of(row.Receipts)), value.F("card", row.Receipts.Card()))
		}
		for _, reach := range ask.Reaches() {
			fields = append(fields, value.F(string(reach)+"Offered", value.Bool(true)))
		}
		list = append(list, value.Object(fields...).Defined())
	}
	if s.Explore() == explore.Ask {
		for _, permission := range book.Permissions() {
			list = append(list, value.Of(permission))
		}
	}
	return value.Array(list...)
}

// State lists each key with its value in short. A redacted key shows none.
func State(s *session.Session) value.Encoder {
	world := s.World()
	var list []value.Value
	for _, field := range world.State.Value().Fields() {
		summary, _ := world.State.Describe(field.Key)
		writer := value.Undefined
		if commit := world.LastWriter(field.Key); commit != nil {
			writer = value.String(world.WhoDidWhat(commit))
		}
		list = append(list, value.Object(value.F("key", value.String(field.Key)), value.F("summary", value.String(summary)), value.F("writer", writer)))
	}
	return value.Array(list...)
}

// Key gives one key's value, bounded, and how it came to be.
func Key(s *session.Session, key string) value.Encoder {
	state := &s.World().State
	v := state.Get(key)
	if v.Given() {
		if summary, redacted := state.Describe(key); redacted {
			v = value.String(summary)
		}
	}
	return value.Object(value.F("value", shown(v)), value.F("why", value.String(s.World().Why(key))))
}

func shown(v value.Value) value.Value {
	bounded, err := value.Shown.Display(v)
	if err != nil {
		return value.String("(unreadable)")
	}
	return bounded
}
