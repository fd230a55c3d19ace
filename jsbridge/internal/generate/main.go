// Command generate writes the TypeScript that is made from Go's declarations into the folder that it is given.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"footfall/core/agent/port"
	"footfall/core/policy/explore"
	"footfall/core/value"
	"footfall/jsbridge"
)

const header = "// Generated from Go by `go generate ./jsbridge`. Do not edit.\n"

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate FOLDER")
	}
	all, err := files()
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range all {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// files returns the text of each file, by name.
func files() (map[string]string, error) {
	rules, err := rulesFile()
	return map[string]string{"rules.ts": rules, "operations.ts": operationsFile(), "tools.ts": toolsFile()}, err
}

func rulesFile() (string, error) {
	var out strings.Builder
	out.WriteString(header)
	for _, rule := range jsbridge.Rules() {
		literal, err := json.Marshal(rule.Value)
		if err != nil {
			return "", fmt.Errorf("rule %s: %w", rule.Name, err)
		}
		fmt.Fprintf(&out, "\n/** %s */\nexport const %s = %s;\n", rule.Doc, rule.Name, literal)
	}
	return out.String(), nil
}

func operationsFile() string {
	var out strings.Builder
	out.WriteString(header + "\n/** What JavaScript can call. To add one, add its row to jsbridge/operations.go and generate again. */\nexport type OperationName =\n")
	for _, name := range jsbridge.OperationNames() {
		fmt.Fprintf(&out, "  | %q\n", name)
	}
	return out.String() + ";\n"
}

func toolsFile() string {
	var out strings.Builder
	out.WriteString(header)
	fmt.Fprintf(&out, "\n/** A map's id that begins its tools' names as it is, but for its punctuation. */\nexport const PLAIN_ID = /^[ -~]{1,%d}$/;\n", port.LongestPlainID)
	list := func(name, doc string, level explore.Level) {
		fmt.Fprintf(&out, "\n/** %s Their names lack the map's id. */\nexport const %s = [\n", doc, name)
		for _, tool := range port.ToolsAhead(level) {
			fmt.Fprintf(&out, "  %s,\n", value.Of(tool).Literal())
		}
		out.WriteString("];\n")
	}
	list("MAPPED_TOOLS", "What a page lists before it has loaded the core.", explore.Off)
	list("EXPLORING_TOOLS", "What it lists if an agent may explore.", explore.Ask)
	return out.String()
}
