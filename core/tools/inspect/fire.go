package inspect

import (
	"cmp"
	"slices"

	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
)

// putFire writes what a fire's own record does not have: its approval, the driver's steps, and what agents were told.
func putFire(w value.Writer, s *session.Session, r *world.Record) {
	book := s.Approvals()
	if row := book.LastRow(r.AskID, approval.Asked); row != nil && row.Receipts != nil {
		row.Receipts.Encode(w.Key("receipts"))
		value.PutValue(w, "card", row.Receipts.Card())
	}
	if row := cmp.Or(book.LastRow(r.AskID, approval.Approved), book.LastRow(r.AskID, approval.AlwaysApproved)); row != nil {
		row.Encode(w.Key("decision"))
	}
	asked, fired := s.Trail(r.AskID), s.Trail(r.ID)
	value.PutFlag(w, "driven", r.Driven)
	value.WriteStrings(w.Key("steps"), fired.Steps)
	w.Key("stepsLeftOut").Int(fired.StepsLeftOut)
	value.PutAll(w, "told", slices.Concat(asked.Answers, fired.Answers))
	w.Key("toldLeftOut").Int(asked.AnswersLeftOut + fired.AnswersLeftOut)
}
