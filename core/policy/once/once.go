// Package once keeps two fires of an action apart: while the first is in flight, or for good.
//
// Each answer comes from an index, so it neither scans history nor changes when old rows are dropped.
package once

import (
	"cmp"
	"slices"

	"footfall/core/base/ledger"
	"footfall/core/filter"
	"footfall/core/graph"
	"footfall/core/store/journal"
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
		c.payload = limits.Print(action.Control.WithoutFileContent(payload))
	}
	return c
}

// BlindClaim is the claim of a fire whose payload is not known.
func BlindClaim(action *graph.Action, instance *string) Claim {
	c := Claim{place: place{actionID: cmp.Or(action.Concurrency.Formerly, action.ID)}}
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
	// Repeat names the first thing that a person did afterwards, or is nil.
	Repeat *world.Repetition

	claim Claim
	done  Done
	// repeats is the doing that a person allowed this one to repeat, and replaced the receipt that this one took the place of.
	repeats  *Done
	replaced *Receipt
	// secret keeps the claim's payload out of storage.
	secret bool
	// order counts receipts, and followUp is the lowest number of a record that comes after this one.
	order, followUp int
}

// Book holds one session's flights and receipts. The zero Book is empty.
type Book struct {
	// Strict leaves it to a person's yes to allow an agent's repeat. Only a strict Book shares its receipts.
	Strict bool
	Shared Shared

	flights, receipts index
	// open holds each flight by the number of its record, and kept each receipt by its order.
	open, kept map[int]*Receipt
	// standing lists the receipts that no person has followed yet.
	standing []*Receipt
	issued   int
	stored   journal.Book
}

// InFlight returns the oldest fire not at rest that collides with a claim, or nil.
func (b *Book) InFlight(c Claim) *Receipt { return b.flights.oldest(c) }

// Latest returns the newest receipt that collides with a claim, or nil.
func (b *Book) Latest(c Claim) *Receipt { return b.receipts.newest(c) }

// Held reports whether every fire of a single-flight action would be refused now.
func (b *Book) Held(action *graph.Action) bool {
	return action.Concurrency.Mode == graph.SingleFlight && action.Concurrency.Scope == "action" && b.InFlight(BlindClaim(action, nil)) != nil
}

// Spent reports whether every fire of a once action would be a repeat that is refused outright. canAsk says that a person can be asked.
func (b *Book) Spent(action *graph.Action, canAsk bool) bool {
	if action.Concurrency.Mode != graph.Once || action.Concurrency.Scope != "action" {
		return false
	}
	latest := b.Latest(BlindClaim(action, nil))
	if b.Strict {
		return latest != nil && (!canAsk || !latest.Askable())
	}
	return latest != nil && latest.Repeat == nil
}

// HasRoom reports whether a receipt for a claim would leave no more than rows of them, once it has replaced any earlier one.
func (b *Book) HasRoom(c Claim, rows int) bool { return len(b.kept) < rows || len(b.receipts[c]) > 0 }

// Size is about how much room a claim takes in storage.
func (c Claim) Size() int { return len(c.place.actionID) + len(c.place.instance) + 2*len(c.payload) }

// Terms is how a fire was accepted.
type Terms struct {
	// Secret says that history hides some of its payload.
	Secret bool
	// Reserves says that it waits for Reserve. Any other fire is shared at once.
	Reserves bool
	// Repeats is the doing that a person allowed it to repeat, or nil.
	Repeats *Done
}

// Accept registers a fire of an action that Governs.
func (b *Book) Accept(r *world.Record, action *graph.Action, c Claim, terms Terms) {
	receipt := b.issue(c, r.Number+1, terms.Secret)
	receipt.ID, receipt.repeats = r.ID, terms.Repeats
	b.takeOff(r, receipt)
	if action.Concurrency.Mode != graph.Once {
		return
	}
	b.stamp(receipt, r.Timestamp, r.Cause.Principal, world.StillPending)
	b.keep(receipt)
	if !terms.Reserves {
		b.Shared.add(receipt)
	}
}

func (b *Book) takeOff(r *world.Record, receipt *Receipt) {
	if b.open == nil {
		b.open = map[int]*Receipt{}
	}
	b.open[r.Number] = receipt
	b.flights.add(receipt)
}

// Hide keeps the payload of an open fire out of storage from now on.
func (b *Book) Hide(r *world.Record) {
	if receipt := b.open[r.Number]; receipt != nil {
		receipt.secret = true
		b.stored.Touch(receipt.order)
		b.Shared.update(receipt)
	}
}

// Witness gives a receipt to a person's use of an action that left no record. nextRecord is the number of the next one.
func (b *Book) Witness(action *graph.Action, c Claim, nextRecord int, secret bool) {
	if action.Concurrency.Mode == graph.Once {
		receipt := b.issue(c, nextRecord, secret)
		receipt.ID, receipt.Unrecorded = ledger.ID("gesture:"+action.ID, receipt.order), true
		if b.Strict {
			b.stamp(receipt, b.Shared.Host.Now(), world.User, world.Unobservable)
			b.Shared.add(receipt)
		}
		b.keep(receipt)
		b.replaceEarlier(receipt)
	}
}

func (b *Book) issue(c Claim, followUp int, secret bool) *Receipt {
	b.issued++
	return &Receipt{claim: c, order: b.issued, followUp: followUp, secret: secret}
}

func (b *Book) keep(receipt *Receipt) {
	b.file(receipt)
	b.stored.Touch(receipt.order)
}

func (b *Book) file(receipt *Receipt) {
	if b.kept == nil {
		b.kept = map[int]*Receipt{}
	}
	b.kept[receipt.order] = receipt
	b.receipts.add(receipt)
	if receipt.Repeat == nil {
		b.standing = append(b.standing, receipt)
	}
}

func (b *Book) replaceEarlier(receipt *Receipt) {
	for _, earlier := range b.receipts.dropBefore(receipt) {
		b.discard(earlier)
		if b.Strict {
			receipt.replaced, earlier.replaced = earlier, nil
		}
	}
}

func (b *Book) discard(receipt *Receipt) {
	delete(b.kept, receipt.order)
	b.standing = without(b.standing, receipt)
	b.stored.Touch(receipt.order)
}

// Rest ends a fire's flight, and tears up its receipt if it is known not to have happened.
// waited says that its contract was given time, so that a no means only that the effect was not seen yet.
func (b *Book) Rest(r *world.Record, rest *world.Rest, waited bool) {
	flight := b.open[r.Number]
	if flight == nil {
		return
	}
	delete(b.open, r.Number)
	b.flights.remove(flight)
	receipt := b.kept[flight.order]
	if receipt == nil {
		return
	}
	unproven := rest.VerifyHeld == filter.Failed && (b.Strict || waited || r.BackedByReport())
	if rest.Seen.Given() {
		unproven = rest.CheckFailed()
	}
	if rest.EffectStatus != world.Refused || unproven {
		b.noteOutcome(receipt, rest)
		b.replaceEarlier(receipt)
		return
	}
	b.tearUp(receipt)
}

// tearUp brings back the receipt that this one replaced: a repeat that did not happen says nothing of the first doing.
func (b *Book) tearUp(receipt *Receipt) {
	b.receipts.remove(receipt)
	b.discard(receipt)
	b.Shared.replace(receipt.done.Name, withdrawn)
	if receipt.replaced != nil {
		earlier := *receipt.replaced
		b.issued++
		earlier.order = b.issued
		b.keep(&earlier)
	}
}

// Withdraw tears up the receipt of a fire that has turned out not to have happened.
func (b *Book) Withdraw(r *world.Record) {
	if receipt := b.receiptOf(r); receipt != nil {
		b.tearUp(receipt)
	}
}

// Reinstate makes sure of a receipt for a fire that may have happened after all.
func (b *Book) Reinstate(r *world.Record, c Claim) {
	receipt := b.receiptOf(r)
	if receipt == nil {
		receipt = b.issue(c, r.Number+1, false)
		receipt.ID = r.ID
		b.stamp(receipt, r.Timestamp, r.Cause.Principal, world.StillPending)
		b.keep(receipt)
		b.replaceEarlier(receipt)
		b.Shared.add(receipt)
	}
	b.noteOutcome(receipt, r.Latest())
}

func (b *Book) receiptOf(r *world.Record) *Receipt {
	for _, receipt := range b.kept {
		if receipt.ID == r.ID {
			return receipt
		}
	}
	return nil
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
			receipt.Repeat = &world.Repetition{PriorID: receipt.ID, PersonActedID: by.ID, Basis: by.Attribution.Basis}
			b.stored.Touch(receipt.order)
		}
		return receipt.Repeat != nil
	})
}
