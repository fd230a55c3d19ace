package outline

import (
	"slices"
	"strconv"
	"strings"

	"footfall/core/session"
)

const (
	mostLandmarks = 12
	// A landmark with fewer lines is no longer than its note.
	leastFolded = 3
)

// landmark is a banner, navigation, sidebar or footer that stands around the main content.
type landmark struct {
	// at and end are its place among the lines.
	at, end int
	// mark is the same for one that reads the same, whatever its refs.
	mark string
}

func landmarksIn(all []printed) (found []landmark) {
	for at, p := range all {
		if p.depth > 0 || !isAside(p.line.Role) || p.line.Control == nil || len(found) == mostLandmarks {
			continue
		}
		end, sum := endOf(all, at), digest(0)
		for _, under := range all[at:end] {
			sum = sum.and(digestOf(withoutRef(under.text))).and(digest(under.depth))
		}
		if end-at >= leastFolded {
			found = append(found, landmark{at, end, strconv.FormatUint(uint64(sum), 36)})
		}
	}
	return found
}

// withLandmarks notes in a part which of a page's landmarks the agent knew already, or gets whole in it.
func withLandmarks(part session.OutlinePart, all []printed, known []string) session.OutlinePart {
	endless := session.OutlineRoom{Cost: func(string) int { return 0 }}
	part.Landmarks = []string{}
	for _, l := range landmarksIn(all) {
		if slices.Contains(known, l.mark) || strings.Contains(part.Text, partOf(all[l.at:l.end], 0, endless).Text) {
			part.Landmarks = append(part.Landmarks, l.mark)
		}
	}
	return part
}

// firstPart gives a new page with one line for each known landmark. If even that does not fit, the lines are those of a
// plain read, by which Next counts.
func firstPart(all []printed, room session.OutlineRoom) session.OutlinePart {
	short := slices.Clone(all)
	for _, l := range slices.Backward(landmarksIn(all)) {
		if head := all[l.at]; slices.Contains(room.Known, l.mark) {
			head.text = "[" + head.line.Control.Ref + "] " + withoutRef(head.text) + " (as before: use its controls by name)"
			short = slices.Replace(short, l.at, l.end, head)
		}
	}
	part := partOf(short, 0, room)
	if part.Next != 0 {
		part = partOf(all, 0, room)
	}
	part.Whole = true
	return part
}
