package once

import (
	"slices"

	"footfall/core/value"
)

// index finds the receipts that collide with a claim. Each is filed under its own claim, and again
// under its place for the claims that overlap all. Every list is oldest first.
type index map[Claim][]*Receipt

// everyPayload is the print of no input.
const everyPayload value.Print = "all"

func filedUnder(c Claim) [2]Claim { return [2]Claim{c, {c.place, everyPayload}} }

func (x index) colliding(c Claim) [2][]*Receipt {
	if !c.payload.Judgeable() {
		return [2][]*Receipt{x[Claim{c.place, everyPayload}]}
	}
	return [2][]*Receipt{x[c], x[Claim{place: c.place}]}
}

func (x index) oldest(c Claim) (found *Receipt) {
	for _, list := range x.colliding(c) {
		if len(list) > 0 && (found == nil || list[0].order < found.order) {
			found = list[0]
		}
	}
	return found
}

func (x index) newest(c Claim) (found *Receipt) {
	for _, list := range x.colliding(c) {
		if len(list) > 0 && (found == nil || list[len(list)-1].order > found.order) {
			found = list[len(list)-1]
		}
	}
	return found
}

func (x *index) add(r *Receipt) {
	if *x == nil {
		*x = index{}
	}
	for _, key := range filedUnder(r.claim) {
		(*x)[key] = append((*x)[key], r)
	}
}

func (x index) remove(r *Receipt) {
	for _, key := range filedUnder(r.claim) {
		if rest := without(x[key], r); len(rest) > 0 {
			x[key] = rest
		} else {
			delete(x, key)
		}
	}
}

// dropBefore is for a receipt that now stands for good: those filed before it can never be the newest again.
// It returns those that had the same claim, and so are in no list any more.
func (x index) dropBefore(r *Receipt) (replaced []*Receipt) {
	for _, key := range filedUnder(r.claim) {
		if at, found := position(x[key], r); found {
			if key == r.claim {
				replaced = slices.Clone(x[key][:at])
			}
			x[key] = slices.Delete(x[key], 0, at)
		}
	}
	return replaced
}

func position(list []*Receipt, r *Receipt) (at int, found bool) {
	return slices.BinarySearchFunc(list, r, func(a, b *Receipt) int { return a.order - b.order })
}

func without(list []*Receipt, r *Receipt) []*Receipt {
	if at, found := position(list, r); found {
		return slices.Delete(list, at, at+1)
	}
	return list
}
