// Package once keeps two fires of an action apart: while the first is in flight, or for good.
//
// Each answer comes from an index, so it neither scans history nor changes when old rows are dropped.
package once

import (
	"slices"

	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/ledger"
	"footfall/core/value"
	"footfall/core/world"
)

// Claim is what a fire takes up. Two fires collide if their claims overlap.
type Claim struct {
	place place
	// payload is the same for every fire unless the scope is "payload". If it cannot be judged it overlaps all.
	payload value.Print
}

type place struct {
	actionID, instance string
	hasInstance        bool
}

const anyPayload value.Print = "*"

// Governs reports whether fires of an action can hold each other up.
func Governs(action *graph.Action) bool {
	return action.Concurrency.Mode == graph.SingleFlight || action.Concurrency.Mode == graph.Once
}

// ClaimOf works out a fire's claim. It reads the payload, as far as limits go, which may run the app's getters.
func ClaimOf(action *graph.Action, instance *string, payload value.Value, limits value.Limits) Claim {
	c := BlindClaim(action, instance)
	if action.Concurrency.Scope == "payload" {
		c.payload = limits.Print(payload)
	}
	return c
}

// BlindClaim is the claim of a fire whose payload is not known.
func BlindClaim(action *graph.Action, instance *string) Claim {
	c := Claim{place: place{actionID: action.ID}}
	if instance != nil && action.Concurrency.Scope != "action" {
		c.place.instance, c.place.hasInstance = *instance, true
	}
	if action.Concurrency.Scope != "payload" {
		c.payload = anyPayload
	}
	return c
}

// Receipt says that an action was done.
type Receipt struct {
	// ID is that of the fire's record, unless Unrecorded is set.
	ID string
	// Unrecorded marks a person's gesture that left no record.
	Unrecorded bool
	// ReopenedBy is the first thing that a person did afterwards, or nil.
	ReopenedBy *world.Record

	claim Claim
	// order counts receipts, and followUp is the lowest number of a record that comes after this one.
	order, followUp int
}

// Book holds one session's flights and receipts. The zero Book is empty.
type Book struct {
	flights, receipts index
	open              map[*world.Record]*Receipt
	// standing lists the receipts that no person has followed yet.
	standing []*Receipt
	issued   int
}

// InFlight returns the oldest fire not at rest that collides with a claim, or nil.
func (b *Book) InFlight(c Claim) *Receipt { return b.flights.oldest(c) }

// Latest returns the newest receipt that collides with a claim, or nil.
func (b *Book) Latest(c Claim) *Receipt { return b.receipts.newest(c) }

// Held reports whether every fire of a single-flight action would be refused now.
func (b *Book) Held(action *graph.Action) bool {
	return action.Concurrency == graph.Concurrency{Mode: graph.SingleFlight, Scope: "action"} && b.InFlight(BlindClaim(action, nil)) != nil
}

// Spent reports whether every fire of a once action would be a repeat that no person has allowed.
func (b *Book) Spent(action *graph.Action) bool {
	if action.Concurrency != (graph.Concurrency{Mode: graph.Once, Scope: "action"}) {
		return false
	}
	latest := b.Latest(BlindClaim(action, nil))
	return latest != nil && latest.ReopenedBy == nil
}

// Accept registers a fire of an action that Governs.
func (b *Book) Accept(r *world.Record, action *graph.Action, c Claim) {
	receipt := b.issue(c, r.Number+1)
	receipt.ID = r.ID
	if b.open == nil {
		b.open = map[*world.Record]*Receipt{}
	}
	b.open[r] = receipt
	b.flights.add(receipt)
	if action.Concurrency.Mode == graph.Once {
		b.keep(receipt)
	}
}

// Witness gives a receipt to a person's use of an action that left no record. nextRecord is the number of the next one.
func (b *Book) Witness(action *graph.Action, c Claim, nextRecord int) {
	if action.Concurrency.Mode == graph.Once {
		receipt := b.issue(c, nextRecord)
		receipt.ID, receipt.Unrecorded = ledger.ID("gesture:"+action.ID, receipt.order), true
		b.keep(receipt)
		b.receipts.dropBefore(receipt)
	}
}

func (b *Book) issue(c Claim, followUp int) *Receipt {
	b.issued++
	return &Receipt{claim: c, order: b.issued, followUp: followUp}
}

func (b *Book) keep(receipt *Receipt) {
	b.receipts.add(receipt)
	b.standing = append(b.standing, receipt)
}

// Rest ends a fire's flight, and tears up its receipt if it is known not to have happened.
// waited says that its contract was given time, so that a no means only that the effect was not seen yet.
func (b *Book) Rest(r *world.Record, rest *world.Rest, waited bool) {
	receipt := b.open[r]
	if receipt == nil {
		return
	}
	delete(b.open, r)
	b.flights.remove(receipt)
	if mayHaveHappened := rest.VerifyHeld == filter.Failed && (waited || r.BackedByReport()); rest.EffectStatus != world.Refused || mayHaveHappened {
		b.receipts.dropBefore(receipt)
		return
	}
	b.receipts.remove(receipt)
	b.standing = without(b.standing, receipt)
}

// Listed is told of each record as it enters history. A person's reopens all that was done before it.
func (b *Book) Listed(r *world.Record) {
	if len(b.standing) > 0 && r.Attribution.Principal == world.User {
		b.reopen(r)
	}
}

func (b *Book) reopen(by *world.Record) {
	b.standing = slices.DeleteFunc(b.standing, func(receipt *Receipt) bool {
		if receipt.followUp <= by.Number {
			receipt.ReopenedBy = by
		}
		return receipt.ReopenedBy != nil
	})
}
