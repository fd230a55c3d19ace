package teach_test

import (
	"strconv"
	"strings"
	"testing"

	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value"
	"footfall/sensor/teach"
)

// handles writes each "by|word|css", which is the only match unless "|count|alone" follows.
func handles(all ...string) string {
	var written []string
	for _, h := range all {
		p := append(strings.Split(h, "|"), "1", "-1")
		written = append(written, `{by: '`+p[0]+`', word: '`+p[1]+`', css: '`+p[2]+`', count: `+p[3]+`, alone: `+p[4]+`}`)
	}
	return `[` + strings.Join(written, ", ") + `]`
}

func control(number int, role, name string, more ...string) string {
	own := []string{`number: ` + strconv.Itoa(number), `role: '` + role + `'`, `name: '` + name + `'`}
	if !strings.Contains(strings.Join(more, ""), "handles:") {
		own = append(own, `handles: `+handles("label|"+name+"|"))
	}
	return `{` + strings.Join(append(own, more...), ", ") + `}`
}

func button(name string, more ...string) string { return control(1, "button", name, more...) }

func typed(name, entry string) string {
	return control(2, "textbox", name, `tag: input, takesText: true, edited: true, value: '`+entry+`'`)
}

func lesson(parts ...string) string { return `{` + strings.Join(parts, ", ") + `}` }

func view(path string, more ...string) string {
	return lesson(append(more, `kind: view, path: '`+path+`'`)...)
}

func click(control string, more ...string) string {
	return lesson(append(more, `kind: gesture, type: click, control: `+control)...)
}

func write(method, path string, status int) string {
	return `{kind: sent, id: 1, ageMs: 9000, method: ` + method + `, path: '` + path + `'}, {kind: answered, id: 1, status: ` + strconv.Itoa(status) + `}`
}

func message(class, text string) string {
	return `messages: [{text: '` + text + `', handles: ` + handles("class|"+class+"|p."+class) + `}]`
}

func lessons(all ...string) value.Value { return testvalue.Parse(`[` + strings.Join(all, ", ") + `]`) }

var emptyMap = testvalue.Parse(`{id: site}`)

// acceptAll gives the map with every draft in it.
func acceptAll(t *testing.T, base, taught value.Value) value.Value {
	t.Helper()
	learnt := teach.Learn(taught)
	var keys []value.Value
	for _, d := range learnt.DraftsFor(base, nil) {
		keys = append(keys, value.String(d.Key()))
	}
	m, err := learnt.Accept(base, keys)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// expect compares parts of a map, each under its dotted path. "" means that there is no such part.
func expect(t *testing.T, m value.Value, parts map[string]string) {
	t.Helper()
	for path, want := range parts {
		got := m
		for key := range strings.SplitSeq(path, ".") {
			got = got.Get(key)
		}
		if want == "" && got.Given() || want != "" && !value.Equal(got, testvalue.Parse(want)) {
			t.Errorf("%s is %s, want %s in\n%s", path, got.Literal(), want, m.Literal())
		}
	}
}
