package port

import (
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/value"
)

const (
	// answerCost is the most that a remote answer takes. It leaves room for what a relay adds.
	answerCost = 3900 * token
	// noteCost is kept for saying what was cut, and markCost for the mark where it was.
	noteCost = 150 * token
	markCost = 10 * token
	// leastShare is enough for an id or a verdict, which are of no use in part.
	leastShare = 50 * token
)

// Fit is the last step of every answer. For a remote agent it cuts the longest fields until the whole is short enough, marks each
// place with an ellipsis, and says under "cut" how to get the rest. r is left as it is.
func (p *Port) Fit(r *Result) *Result {
	if !p.options.Remote {
		return r
	}
	whole := value.Of(r)
	if costOf(whole, answerCost) <= answerCost {
		return r
	}
	// A look's lists are cut to size already, and "more" counts on them as they are.
	isPaged := func(key string) bool { return whole.Get("more").Given() && slices.Contains(listNames, key) }
	room := answerCost - noteCost - costOf(whole.Select(func(key string, _ value.Value) bool { return isPaged(key) }), answerCost)
	share := shareOf(whole.Select(func(key string, _ value.Value) bool { return !isPaged(key) }), room)
	fitted := resultOf(whole)
	for _, f := range whole.Fields() {
		if !isPaged(f.Key) && f.Key != "cut" {
			fitted.setWithin(f.Key, f.Value, share)
		}
	}
	return fitted
}

// setWithin sets a field, cut to a cost if need be.
func (r *Result) setWithin(key string, v value.Value, room int) {
	switch {
	case costOf(v, room) <= room:
		r.set(key, v)
		return
	case key == "facts":
		r.setString(key, lastLines(v.Str(), room))
	case key == "steps" || key == "corrections" || key == "earlier": // Each line tells of an outcome.
		r.set(key, shrinkEach(v, room, shareOf(v, room)))
	default:
		r.set(key, shrink(v, room))
	}
	r.noteCut(key, howToGetRest(key))
}

func (r *Result) noteCut(key, advice string) {
	notes := &Result{}
	if at := slices.IndexFunc(r.fields, func(f field) bool { return f.key == "cut" }); at >= 0 {
		notes = resultOf(value.Of(r.fields[at].data))
	}
	notes.setString(key, advice)
	r.set("cut", notes)
}

func howToGetRest(key string) string {
	switch key {
	case "actions", "journeys", "pageText", "instances", "expects", "readySteps", "laterSteps":
		return "Call whats_here with find or from."
	case "facts":
		return "The oldest lines are left out. did_it_work tells of any one action."
	case "steps", "corrections", "earlier":
		return "did_it_work tells of each transitionId."
	case "receipts":
		return "Have the person read the whole request in the app."
	}
	return "Too long to send. Look for it on the page with whats_here and find, or ask the person."
}

// fairShare returns the most that any one may have, so that those which need less get all that they need.
func fairShare(needs []int, room int) int {
	for i, need := range slices.Sorted(slices.Values(needs)) {
		if share := room / (len(needs) - i); need > share {
			return share
		}
		room -= need
	}
	return answerCost
}

// shareOf is fairShare for the entries of an object or a list.
func shareOf(container value.Value, room int) int {
	items := container.Items()
	needs := make([]int, min(len(items), answerCost/token))
	left := room - token - markCost
	for i := range needs {
		needs[i] = costOf(items[i], room)
		left -= keyCost(container, i, room)
	}
	return max(fairShare(needs, left), leastShare)
}

// shrink cuts a value to a cost. A list keeps its first items whole, and an object its short fields.
func shrink(v value.Value, room int) value.Value {
	switch {
	case costOf(v, room) <= room:
		return v
	case v.IsString():
		length, _ := prefixWithin(v.Str(), room-markCost)
		return value.String(v.Str()[:length] + text.Ellipsis)
	case v.IsPrimitive() || room < 3*markCost:
		return value.String(text.Ellipsis)
	case v.IsArray():
		return shrinkEach(v.Entries(), room, room-token-markCost)
	}
	return shrinkEach(v.Entries(), room, min(shareOf(v.Entries(), room), room-token-markCost))
}

// shrinkEach cuts each entry to share, and keeps as many as then fit.
func shrinkEach(container value.Value, room, share int) value.Value {
	var kept []value.Value
	room -= token + markCost
	for i, item := range container.Items() {
		item = shrink(item, share)
		room -= keyCost(container, i, room) + costOf(item, room)
		if room < 0 {
			break
		}
		kept = append(kept, item)
	}
	keys := slices.Clone(container.Keys()[:min(len(kept), len(container.Keys()))])
	if left := len(container.Items()) - len(kept); left > 0 {
		keys, kept = append(keys, text.Ellipsis), append(kept, value.String(text.Ellipsis+" "+value.Int(left).Text()+" more"))
	}
	if container.IsArray() {
		return value.Array(kept...)
	}
	return value.ObjectOf(keys, kept)
}

// lastLines keeps the end of a history, where the newest is.
func lastLines(history string, room int) string {
	lines := strings.Split(history, "\n")
	first, left := len(lines), room-markCost
	for first > 0 {
		line := shrink(value.String(lines[first-1]), max(room/4, leastShare))
		left -= costOf(line, left)
		if left < 0 {
			break
		}
		first--
		lines[first] = line.Str()
	}
	return text.Ellipsis + "\n" + strings.Join(lines[first:], "\n")
}
