package session_test

import (
	"regexp"
	"strings"

	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/session"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
)

// player is the app, the page and the host of a transcript.
type player struct {
	graph   *graph.Graph
	printed []string
	scene
}

// scene is what the session command starts afresh.
type scene struct {
	host.Manual
	session *session.Session
	// These are by the name that the transcript gave them.
	promises map[string]*host.Promise
	controls map[string]controls
	releases map[string]func()
	page     map[string]value.Value
}

type controls interface {
	SetEnabled(name string, enabled bool) error
	SetBusy(name string, label value.Value) error
}

func (p *player) print(line string) { p.printed = append(p.printed, line) }

func (p *player) printLines(text string) { p.printed = append(p.printed, strings.Split(text, "\n")...) }

// Warn prints a warning at once, so that its place among other output shows.
func (p *player) Warn(message string) {
	p.print("warning: " + strings.TrimPrefix(message, host.Prefix))
}

var commandLine = regexp.MustCompile(`^(\S+)(.*?)(?: \| ([\w. ]+))?$`)

// play runs a command and returns all that was printed meanwhile.
func (p *player) play(line string) []string {
	outer := p.printed
	p.printed = nil
	defer func() { p.printed = outer }()

	parts := commandLine.FindStringSubmatch(line)
	command, known := commands[parts[1]]
	if !known {
		return []string{"no such command"}
	}
	result, err := command.run(p, testvalue.ParseAll(parts[2], p.makers()))
	if err != nil {
		p.print("error: " + strings.TrimPrefix(err.Error(), host.Prefix))
	} else if result != nil {
		p.printResult(value.Of(result), strings.Fields(parts[3]), command.facts)
	}
	return p.printed
}

// printResult gives each row of a list its own line. A refusal is printed whole unless facts were picked.
func (p *player) printResult(result value.Value, picked []string, usual string) {
	if result.Get("ok").IsFalse() {
		result = result.Select(func(key string, _ value.Value) bool { return key != "ok" })
	} else if len(picked) == 0 {
		picked = strings.Fields(usual)
	}
	if !result.IsArray() {
		result = value.Array(result)
	} else if len(result.Items()) == 0 {
		p.print("(none)")
	}
	for _, row := range result.Items() {
		p.print(facts(row, picked))
	}
}

// makers are the functions that an app in a transcript is made of, beside testvalue's Returns and Throws.
func (p *player) makers() testvalue.Makers {
	function := func(call func(args arguments, given value.Value) (value.Value, error)) func(...value.Value) value.Value {
		return func(args ...value.Value) value.Value {
			return value.Func(func(given value.Value) (value.Value, error) { return call(args, given) })
		}
	}
	return testvalue.Makers{
		// Logs(name) prints its name and its argument.
		"Logs": function(func(args arguments, given value.Value) (value.Value, error) {
			p.print(args.text(0) + "(" + strings.TrimPrefix(show(given), "undefined") + ")")
			return value.Undefined, nil
		}),
		// Runs('command', …) calls back into the session.
		"Runs": function(func(args arguments, _ value.Value) (value.Value, error) {
			for _, command := range args {
				for _, line := range p.play(command.Str()) {
					p.print("inside: " + line)
				}
			}
			return value.Undefined, nil
		}),
		// Later(name) returns a promise, for the resolve and fail commands.
		"Later": function(func(args arguments, _ value.Value) (value.Value, error) {
			p.promises[args.text(0)] = &host.Promise{}
			return value.Opaque(p.promises[args.text(0)]), nil
		}),
		// Shows(name) returns what the page command last gave that name, or false.
		"Shows": function(func(args arguments, _ value.Value) (value.Value, error) {
			if shown := p.page[args.text(0)]; shown.Given() {
				return shown, nil
			}
			return value.Bool(false), nil
		}),
		// Then(f, g) calls f, and then answers as g does.
		"Then": function(func(args arguments, given value.Value) (value.Value, error) {
			if _, err := args.at(0).Call(given); err != nil {
				return value.Undefined, err
			}
			return args.at(1).Call(given)
		}),
	}
}

type arguments []value.Value

func (a arguments) at(i int) value.Value {
	if i < len(a) {
		return a[i]
	}
	return value.Undefined
}

func (a arguments) text(i int) string { return a.at(i).Str() }
