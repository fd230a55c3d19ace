// Package telemetry turns a session's gaps, confirm rows, settlements and corrections into OpenTelemetry log records.
package telemetry

import (
	"footfall/core/policy/approval"
	"footfall/core/session"
	"footfall/core/tools/backlog"
	"footfall/core/value"
	"footfall/core/world"
)

// outcome is the category of a settlement.
const outcome backlog.Category = "outcome"

// OpenTelemetry's severity numbers.
const (
	info = 9
	warn = 13
)

// Export calls emit with a record for each row from now on, until stop is called. An error from emit becomes a warning.
func Export(s *session.Session, emit func(record value.Value) error) (stop func()) {
	graph := s.Graph().ID
	gaps := s.Events.Gap.On(func(gap *world.Gap) error {
		category := backlog.CategoryOf(gap)
		return emit(record("gap", graph, category, category == backlog.Audit, value.Of(gap)))
	})
	confirms := s.Events.Confirm.On(func(row *approval.Row) error {
		return emit(record("confirm", graph, backlog.Audit, row.Kind == approval.Refused, value.Of(row)))
	})
	outcomes := func(event string) func(*world.Settlement) error {
		return func(settled *world.Settlement) error {
			return emit(record(event, graph, outcome, settled.Transition.Failed(), settlementRow(settled)))
		}
	}
	settlements, corrections := s.Events.Settled.On(outcomes("settlement")), s.Events.Corrected.On(outcomes("correction"))
	return func() {
		gaps()
		confirms()
		settlements()
		corrections()
	}
}

// settlementRow has no payload, nothing that the handler produced, and of an error only a reason that the core gave.
func settlementRow(settled *world.Settlement) value.Value {
	return value.Of(value.EncoderFunc(func(w value.Writer) {
		r := &settled.Transition
		w.Object()
		w.Key("effectStatus").String(string(settled.EffectStatus))
		w.Key("outcome").String(string(r.Outcome))
		w.Key("transitionId").String(r.ID)
		w.Key("affordanceId").String(r.Cause.ActionID)
		w.Key("principal").String(string(r.Cause.Principal))
		w.Key("node").String(r.FromNode)
		w.Key("firedAt").Number(r.Timestamp)
		settled.VerifyHeld.Put(w, "verifyHeld", "unevaluable")
		value.PutText(w, "reason", settled.Reason())
		value.PutText(w, "was", r.CorrectedFrom())
		value.PutFlag(w, "unproven", settled.CheckFailed())
		w.End()
	}))
}

// record makes an attribute of each primitive field of a row. That leaves out evidence and receipts, which hold the app's data.
func record(event, graph string, category backlog.Category, alarming bool, row value.Value) value.Value {
	return value.Of(value.EncoderFunc(func(w value.Writer) {
		severity, severityText, body := info, "INFO", event
		if alarming {
			severity, severityText = warn, "WARN"
		}
		w.Object()
		w.Key("eventName").String("footfall." + event)
		w.Key("severityNumber").Int(severity)
		w.Key("severityText").String(severityText)
		value.PutValue(w, "timestamp", dateOf(row.Get("timestamp")))
		for _, key := range [...]string{"kind", "effectStatus", "affordanceId", "rejectionReason", "reason"} {
			if part := row.Get(key).Str(); part != "" {
				body += " " + part
			}
		}
		w.Key("body").String(body)
		w.Key("attributes").Object()
		w.Key("footfall.graph").String(graph)
		w.Key("footfall.category").String(string(category))
		for _, field := range row.Fields() {
			if field.Value.IsPrimitive() && field.Key != "timestamp" {
				value.PutValue(w, "footfall."+field.Key, field.Value)
			}
		}
		w.End()
		w.End()
	}))
}

// dateOf is needed because OpenTelemetry takes a small number for the time since the page loaded.
func dateOf(ms value.Value) value.Value {
	if !ms.Given() {
		return ms
	}
	return value.Date(ms.Num())
}
