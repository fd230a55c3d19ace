package approval

import (
	"slices"
	"strconv"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/value"
)

const (
	// SiteForMs is how long a permission for everything on a site lasts.
	SiteForMs = 15 * 60 * 1000
	// mostPermissions are kept. Beyond that the oldest goes, and its control is asked about again.
	mostPermissions   = 200
	permissionsFormat = 1
)

// Reach says what a permission is for.
type Reach string

// The reaches.
const (
	OneControl Reach = "control"
	WholeSite  Reach = "site"
)

// Permission is a person's standing yes to actions that are made on the spot. It never covers a declared action.
type Permission struct {
	ID, ActionID string
	// Improvised is the use on whose card it was given. Its Control is "" in a permission for the whole site.
	graph.Improvised
	At float64
}

// PermissionStore keeps the permissions of one origin, for all its tabs. It is read at each question, so that a withdrawal holds everywhere at once.
type PermissionStore interface {
	// Read gives what was last written, or undefined.
	Read() value.Value
	Write(value.Value) error
}

// KeepPermissions says where permissions are stored. Without a store they last as long as the book.
func (b *Book) KeepPermissions(store PermissionStore) { b.env.permissions = store }

type permissionsInMemory struct{ kept value.Value }

func (m *permissionsInMemory) Read() value.Value { return m.kept }

func (m *permissionsInMemory) Write(kept value.Value) error {
	m.kept = kept
	return nil
}

// expiresAt is nil for one control.
func (p *Permission) expiresAt() *float64 {
	if p.Control != "" {
		return nil
	}
	return new(p.At + SiteForMs)
}

// Permissions returns those that hold now, oldest first. What cannot be read permits nothing, and a clock that is set back extends nothing.
func (b *Book) Permissions() (held []Permission) {
	kept := b.env.permissions.Read()
	if !value.Equal(kept.Get("format"), value.Int(permissionsFormat)) {
		return nil
	}
	now := b.env.Now()
	for _, item := range kept.Get("permissions").Items() {
		word := func(key string) string { return item.Get(key).Str() }
		p := Permission{word("id"), word("action"), graph.Improvised{Says: word("says"), Record: word("record"), Page: word("page"), Control: word("control")}, item.Get("at").Num()}
		if p.ID != "" && (p.Control != "" || p.At <= now && now < *p.expiresAt()) {
			held = append(held, p)
		}
	}
	return held
}

func (b *Book) storePermissions(held []Permission) error {
	var items []value.Value
	for _, p := range held[max(0, len(held)-mostPermissions):] {
		items = append(items, value.Object(
			value.F("id", value.String(p.ID)), value.F("action", value.String(p.ActionID)), value.F("at", value.Number(p.At)), value.F("control", value.String(p.Control)),
			value.F("says", value.String(p.Says)), value.F("record", value.String(p.Record)), value.F("page", value.String(p.Page)),
		))
	}
	return b.env.permissions.Write(value.Object(value.F("format", value.Int(permissionsFormat)), value.F("permissions", value.Array(items...))))
}

// PermissionFor returns the id of a permission that covers an action, or "".
func (b *Book) PermissionFor(action *graph.Action) string {
	if action == nil || action.Improvised == nil {
		return ""
	}
	for _, p := range b.Permissions() {
		if p.Control == "" || p.Control == action.Improvised.Control {
			return p.ID
		}
	}
	return ""
}

// Reaches lists the permissions that an ask's card offers.
func (a *Ask) Reaches() []Reach {
	switch {
	case a.improvised == nil || !a.Unanswered():
		return nil
	case a.improvised.Control == "":
		return []Reach{WholeSite}
	}
	return []Reach{OneControl, WholeSite}
}

// Permit approves an ask, and gives a permission that its card offers.
func (b *Book) Permit(askID string, reach Reach, signature Signature) Result {
	return b.answer(signature, func(row Row) Result {
		a := b.asks.Get(askID)
		if a == nil || !a.Unanswered() {
			return b.Approve(askID, signature)
		}
		if !slices.Contains(a.Reaches(), reach) {
			return refusal("NOT_OFFERED", text.Quote(askID)+" offers no such permission.")
		}
		given := Permission{ActionID: a.ActionID, Improvised: *a.improvised, At: row.Timestamp}
		if reach == WholeSite {
			given.Improvised = graph.Improvised{Says: "Everything on this site that its map does not ask about"}
		}
		// The time tells it from those of other tabs.
		given.ID = b.mint("permission-" + strconv.FormatInt(int64(given.At), 36))
		others := slices.DeleteFunc(b.Permissions(), func(p Permission) bool { return p.Control == given.Control })
		if err := b.storePermissions(append(others, given)); err != nil {
			return notStored(err)
		}
		row.Kind, row.AskID, row.ActionID, row.ExpiresAt = AlwaysApproved, given.ID, a.ActionID, given.expiresAt()
		row.Note = new(text.Cut(given.Says, longestNote))
		b.write(&row)
		return b.Approve(askID, signature)
	})
}

// withdrawPermission gives the zero Result if no permission has the id.
func (b *Book) withdrawPermission(id string, row Row) Result {
	held := b.Permissions()
	at := slices.IndexFunc(held, func(p Permission) bool { return p.ID == id })
	if at < 0 {
		return Result{}
	}
	row.Kind, row.AskID, row.ActionID = Revoked, id, held[at].ActionID
	if err := b.storePermissions(slices.Delete(held, at, at+1)); err != nil {
		return notStored(err)
	}
	return Result{Row: b.write(&row)}
}

func notStored(err error) Result {
	return refusal("NOT_STORED", "The site's permissions could not be stored, so nothing has changed: "+err.Error())
}

// Encode writes the permission like a yes that has not been used.
func (p Permission) Encode(w value.Writer) {
	w.Object()
	w.Key("askId").String(p.ID)
	w.Key("affordanceId").String(p.ActionID)
	w.Key("does").String(p.Says)
	w.Key("answer").String(string(Approved))
	w.Key("permission").Object()
	value.PutText(w, "record", p.Record)
	value.PutText(w, "page", p.Page)
	if end := p.expiresAt(); end != nil {
		w.Key("expiresAt").Number(*end)
	}
	w.End()
	w.End()
}
