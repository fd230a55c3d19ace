package port

import (
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/session"
	"footfall/core/value"
)

const (
	// lookCost leaves a part of an answer for the position, "more" and any corrections.
	lookCost  = answerCost - 450*token
	factsCost = lookCost / 4
	// pieceCost is the size of the pieces in which a long text is listed.
	pieceCost = 300 * token
)

const howToGoOn = "Not all is shown. Call whats_here again with a from given here and the same find, or search with find."

// listNames are a look's lists. Their entries are numbered straight through in this order, and "from" is such a number.
var listNames = []string{"actions", "journeys", "rows", "pageText"}

// piece is one entry of a list. Pieces with the same path are joined in an answer.
type piece struct {
	path []string
	data value.Value
	// cut is set if it alone is too long for an answer.
	cut bool
}

// list makes its entries on demand, so that a look pays only for those that it gives.
type list struct {
	length int
	at     func(i int) piece
}

func listOf(pieces []piece) list { return list{len(pieces), func(i int) piece { return pieces[i] }} }

// take returns the entries from first on that fit. With atLeastOne, the first is cut to fit.
func (l list) take(first, room int, atLeastOne bool) (pieces []piece, cost int) {
	var last []string
	for i := first; i < l.length; i++ {
		next, pathCost := l.at(i), 0
		for depth, key := range next.path {
			if depth >= len(last) || !slices.Equal(last[:depth+1], next.path[:depth+1]) {
				pathCost += token + costOf(value.String(key), room)
			}
		}
		if atLeastOne && i == first && costOf(next.data, room) > room-pathCost {
			next.data, next.cut = shrink(next.data, room-pathCost), true
		}
		more := pathCost + costOf(next.data, room)
		if cost+more > room && (!atLeastOne || i > first) {
			break
		}
		pieces, cost, last = append(pieces, next), cost+more, next.path
	}
	return pieces, cost
}

func (r *Result) setList(name string, pieces []piece) {
	r.set(name, join(pieces, 0))
	if len(pieces) > 0 && pieces[0].cut {
		r.noteCut(name, "The first entry is too long for any answer. If its input is refused, issues says why.")
	}
}

// join nests pieces under their paths, from a depth on.
func join(pieces []piece, depth int) value.Value {
	if len(pieces) > 0 && len(pieces[0].path) > depth {
		var fields []value.Field
		for len(pieces) > 0 {
			key, count := pieces[0].path[depth], 1
			for count < len(pieces) && pieces[count].path[depth] == key {
				count++
			}
			fields, pieces = append(fields, value.F(key, join(pieces[:count], depth+1))), pieces[count:]
		}
		return value.Object(fields...)
	}
	if len(pieces) == 1 {
		return pieces[0].data
	}
	var items []value.Value
	words := ""
	for _, p := range pieces {
		items = append(items, p.data.Items()...)
		if p.data.IsString() {
			words += p.data.Str()
		}
	}
	if words != "" {
		return value.String(words)
	}
	return value.Array(items...)
}

// search is the words of "find". An empty one matches everything.
type search []string

func (s search) matches(texts ...string) bool {
	if len(s) == 0 {
		return true
	}
	all := strings.ToLower(strings.Join(texts, " "))
	return !slices.ContainsFunc(s, func(word string) bool { return !strings.Contains(all, word) })
}

// paging reads "find" and "from". asked is false if the call has neither.
func (a arguments) paging() (find search, from int, asked bool) {
	find = strings.Fields(strings.ToLower(text.Cut(a.text("find"), value.MaxText)))
	given := a.Get("from")
	if given.IsString() && given.Str() != "" {
		given = value.Number(text.ToNumber(given.Str()))
	}
	if given.Kind() == value.KindNumber && given.Num() >= 0 {
		return find, int(min(given.Num(), 1<<30)), true
	}
	return find, 0, len(find) > 0
}

// putLists gives a remote agent as much of a look as fits, and says under "more" where each list goes on.
func (p *Port) putLists(r *Result, edges []*session.Edge, since int, journeys []journeyRow, args arguments) {
	find, from, asked := args.paging()
	lists := []list{p.actionList(edges, since, find), journeyList(journeys, find), rowList(edges, find), {}}
	room, more := lookCost-costOf(value.Of(r), lookCost), &Result{}
	if asked {
		lists[3] = listOf(textPieces(p.session.WholePageText(), find))
		putFrom(r, more, lists, from, room)
	} else {
		putFirst(r, more, lists, p.session.PageText(), room)
		if slices.ContainsFunc(edges, hasUnlistedRows) {
			more.set("rows", restOf(lists, 2, 0))
			if r.has("pageText") {
				more.set("pageText", restOf(lists, 3, 0))
			}
		}
	}
	if r.has("pageText") || r.has("rows") {
		p.explain(r, "pageTextMeans", &untrustedText)
	}
	if len(more.fields) > 0 {
		more.setString("how", howToGoOn)
		r.set("more", more)
	}
}

// putFirst shares the room among the beginnings of the lists. The rows' keys are in the actions.
func putFirst(r, more *Result, lists []list, shown value.Value, room int) {
	needs := []int{0, 0, costOf(shown, room)}
	for i := range 2 {
		pieces, cost := lists[i].take(0, room, false)
		needs[i] = cost
		if len(pieces) < lists[i].length {
			needs[i] = room
		}
	}
	share := min(fairShare(needs, room), room)
	for i := range 2 {
		pieces, _ := lists[i].take(0, share, false)
		r.setList(listNames[i], pieces)
		if len(pieces) < lists[i].length {
			more.set(listNames[i], restOf(lists, i, len(pieces)))
		}
	}
	if !shown.Given() {
		return
	}
	shown = shrink(shown, share)
	r.set("pageText", shown)
	if hasCut(shown) {
		more.set("pageText", restOf(lists, 3, 0))
	}
}

// putFrom gives consecutive entries.
func putFrom(r, more *Result, lists []list, from, room int) {
	r.set("actions", value.Array())
	empty := true
	for i, l := range lists {
		first := min(from, l.length)
		from -= first
		pieces, cost := l.take(first, room, empty)
		room -= cost
		if pieces != nil {
			r.setList(listNames[i], pieces)
			empty = false
		}
		if next := first + len(pieces); next < l.length {
			more.set(listNames[i], restOf(lists, i, next))
			room = 0
		}
	}
}

// restOf says where a list goes on, and if it is known, how many entries are left.
func restOf(lists []list, which, next int) *Result {
	rest, from := &Result{}, next
	for _, earlier := range lists[:which] {
		from += earlier.length
	}
	rest.set("from", value.Int(from))
	if left := lists[which].length - next; left > 0 {
		rest.set("left", value.Int(left))
	}
	return rest
}

func hasCut(shown value.Value) bool {
	return !shown.Walk(func(v value.Value) bool { return !isCut(v) })
}

func isCut(v value.Value) bool {
	return v.IsString() && (strings.HasPrefix(v.Str(), text.Ellipsis) || strings.HasSuffix(v.Str(), text.Ellipsis))
}

func hasUnlistedRows(edge *session.Edge) bool {
	return edge.Instances != nil && len(edge.Instances.Shown()) < len(edge.Instances.Keys)
}
