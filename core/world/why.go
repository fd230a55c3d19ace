package world

import (
	"cmp"
	"strconv"
	"strings"

	"footfall/core/base/text"
)

// The limits of what Why shows.
const (
	deepestCause = 20
	mostCauses   = 100
)

// cause is one line of an explanation: a commit, and the key by which it was reached.
type cause struct {
	commit *Commit
	key    string
	depth  int
	// repeat marks a commit that is expanded on another line.
	repeat  bool
	earlier []*cause
}

// Why explains a key's value: the commit that last changed it, the commits behind the keys that one read, and so on.
// It says who did what, and shows no value.
func (w *World) Why(key string) string {
	name, writer := text.Quote(text.Clip(text.StripControls(key), 200)), w.State.lastWriter(key)
	if w.commits.Next() == 0 {
		return "Nothing has been committed yet, so any value of " + name + " is from the initial state."
	}
	if writer == nil {
		return "No commit has changed " + name + ", so any value of it is from the initial state."
	}
	root := &cause{commit: writer, key: key}
	if writer.dropped {
		root.commit = &Commit{RecordID: writer.RecordID, Principal: writer.Principal, Changes: []Change{{Key: key}}}
	}
	cut := w.trace(root) || writer.dropped
	lines := w.describeCause(root, []string{"Why " + name + " is as it is, latest cause first:"})
	if cut {
		lines = append(lines, "The trace was cut: it shows at most "+strconv.Itoa(mostCauses)+" commits, "+strconv.Itoa(deepestCause)+" deep, and none that was dropped.")
	}
	return strings.Join(lines, "\n")
}

// trace fills a tree in breadth first, and reports whether it had to stop early.
func (w *World) trace(root *cause) (cut bool) {
	met := map[*Commit]bool{root.commit: true}
	for queue := []*cause{root}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for i, source := range at.commit.sources {
			if source == 0 {
				continue
			}
			commit, kept := w.commits.At(source - 1)
			if !kept || at.depth == deepestCause || !met[commit] && len(met) == mostCauses {
				cut = true
				continue
			}
			next := &cause{commit: commit, key: at.commit.Reads[i], depth: at.depth + 1, repeat: met[commit]}
			at.earlier, met[commit] = append(at.earlier, next), true
			if !next.repeat {
				queue = append(queue, next)
			}
		}
	}
	return cut
}

func (w *World) describeCause(c *cause, lines []string) []string {
	line := strings.Repeat("  ", c.depth) + KeyName(c.key) + " <- " + w.WhoDidWhat(c.commit) + " (" + c.commit.RecordID + ")"
	if c.repeat {
		return append(lines, line+", traced on another line")
	}
	lines = append(lines, line+", which changed "+c.commit.KeyNames())
	for _, earlier := range c.earlier {
		lines = w.describeCause(earlier, lines)
	}
	return lines
}

var actors = map[Principal]string{User: "the person", Agent: "the agent", System: "the app"}

// WhoDidWhat puts a commit into words. It goes by the commit alone once its record has been dropped.
func (w *World) WhoDidWhat(c *Commit) string {
	who, r := cmp.Or(actors[c.Principal], "someone"), w.Record(c.RecordID)
	switch {
	case r == nil:
		return who + " caused " + c.Stage()
	case !r.Cause.Fired() && c.Principal == System:
		return who + " reported a change"
	case !r.Cause.Fired():
		return who + " made a change"
	case r.Cause.Inferred:
		who += " probably"
	}
	return who + " did " + text.Quote(text.Clip(text.StripControls(r.Cause.Does), 100))
}

// KeyName makes a state key fit to stand in a sentence. An app may build its keys from what users type.
func KeyName(key string) string { return text.Cut(text.StripControls(key), 60) }

// KeyNames lists the keys that the commit changed, for a sentence.
func (c *Commit) KeyNames() string {
	names := make([]string, len(c.Changes))
	for i, change := range c.Changes {
		names[i] = KeyName(change.Key)
	}
	return strings.Join(names, ", ")
}
