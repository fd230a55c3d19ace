package session_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"footfall/core/value"
)

// TestTranscripts plays each file in testdata. A new scenario needs no new Go.
//
// A step is a command from the tables in commands*_test.go, with its arguments as testvalue reads
// them. It goes on over indented lines. What it prints follows "----", up to a blank line, and
// without that it must print nothing:
//
//	# A comment.
//	fire cart.pay {source: user} | transition.id effectStatus
//	----
//	id=cart.pay#0 effectStatus=unobservable
//
// The paths after "|" pick the facts to print, each under its last name; absent ones are left out.
// Warnings are always printed. In expected output, "..." stands for any text within the line.
func TestTranscripts(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("no transcripts: %v", err)
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) {
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			p := &player{}
			for _, step := range readSteps(string(source)) {
				if got := p.play(step.command); !slices.EqualFunc(step.want, got, fits) {
					t.Errorf("%s:%d: %s\n got: %s\nwant: %s",
						file, step.line, step.command, strings.Join(got, "\n      "), strings.Join(step.want, "\n      "))
				}
			}
		})
	}
}

type step struct {
	line    int
	command string
	want    []string
}

func readSteps(source string) (steps []*step) {
	var last *step
	inOutput := false
	for i, line := range strings.Split(source, "\n") {
		switch {
		case line == "" || line[0] == '#':
			inOutput = false
		case inOutput:
			last.want = append(last.want, line)
		case line == "----":
			inOutput = true
		case line[0] == ' ':
			last.command += line
		default:
			last = &step{line: i + 1, command: line}
			steps = append(steps, last)
		}
	}
	return steps
}

func fits(want, got string) bool {
	return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(want), `\.\.\.`, ".*") + "$").MatchString(got)
}

// facts prints the fields of a row at the given paths, or with no paths all of them.
func facts(row value.Value, paths []string) string {
	if !row.IsPlainObject() {
		return show(row)
	}
	if len(paths) == 0 {
		paths = row.Keys()
	}
	var printed []string
	for _, path := range paths {
		names := strings.Split(path, ".")
		if fact := pick(row, names); fact.Given() {
			printed = append(printed, names[len(names)-1]+"="+show(fact))
		}
	}
	if printed == nil {
		return "(no such facts)"
	}
	return strings.Join(printed, " ")
}

// pick follows a path, into every item of an array.
func pick(v value.Value, path []string) value.Value {
	if len(path) == 0 {
		return v
	}
	if !v.IsArray() {
		return pick(v.Get(path[0]), path[1:])
	}
	var items []value.Value
	for _, item := range v.Items() {
		items = append(items, pick(item, path))
	}
	return value.Array(items...)
}

// show writes a value as a transcript would, so a string of one word has no quotes.
func show(v value.Value) string {
	var parts []string
	for i, item := range v.Items() {
		parts = append(parts, show(item))
		if v.IsPlainObject() {
			parts[i] = v.Keys()[i] + ": " + parts[i]
		}
	}
	switch kind := v.Kind(); {
	case kind == value.KindArray:
		return "[" + strings.Join(parts, ", ") + "]"
	case kind == value.KindObject:
		return "{" + strings.Join(parts, ", ") + "}"
	case kind != value.KindString:
		return v.Literal()
	case plainWord.MatchString(v.Str()):
		return v.Str()
	}
	return "'" + v.Str() + "'"
}

var plainWord = regexp.MustCompile(`^[a-zA-Z/][^ ,]*$`)
