package backlog_test

import (
	"slices"
	"strconv"
	"testing"

	"footfall/core/tools/backlog"
	"footfall/core/tools/coretest/testvalue"
)

func group(t *testing.T, rows string) backlog.Backlog {
	t.Helper()
	gaps, err := backlog.Read(testvalue.Parse("[" + rows + "]"))
	if err != nil {
		t.Fatal(err)
	}
	return backlog.Group(gaps)
}

func refused(action, reason string) string {
	return `{kind: "fire-rejected", affordanceId: "` + action + `", rejectionReason: "` + reason + `"}, `
}

func counts(items []*backlog.Item) (list []string) {
	for _, item := range items {
		list = append(list, strconv.Itoa(item.Count)+" "+item.Latest.ActionID+item.Latest.Request+item.Latest.Node)
	}
	return list
}

func TestRowsAreGroupedByCauseAndRanked(t *testing.T) {
	for _, c := range []struct {
		name, rows      string
		items, security []string
		retries         int
	}{
		{name: "no rows"},
		{
			name:  "the most frequent comes first, and each reason is its own item",
			rows:  refused("a", "GUARD_FAILED") + refused("b", "GUARD_FAILED") + refused("b", "GUARD_FAILED") + refused("b", "TOOL_DISABLED"),
			items: []string{"2 b", "1 a", "1 b"},
		},
		{
			name:  "a tie goes to what was seen last",
			rows:  `{kind: "dead-end", node: "old", timestamp: 1}, {kind: "dead-end", node: "new", timestamp: 2}`,
			items: []string{"1 new", "1 old"},
		},
		{
			name:  "a request is the same whatever its case, spacing or full stop",
			rows:  `{kind: "reported", request: " split  it."}, {kind: "reported", request: "Split it"}, {kind: "reported", request: "Join"}`,
			items: []string{"2 Split it", "1 Join"},
		},
		{name: "stale cursors are only counted", rows: refused("a", "STALE_CURSOR") + refused("b", "STALE_CURSOR"), retries: 2},
		{
			name:     "what lacked permission is apart",
			rows:     refused("a", "APPROVAL_MISMATCH") + refused("b", "PRINCIPAL_NOT_ALLOWED") + refused("c", "NOT_ON_NODE"),
			items:    []string{"1 c"},
			security: []string{"1 a", "1 b"},
		},
	} {
		b := group(t, c.rows)
		if !slices.Equal(counts(b.Items), c.items) || !slices.Equal(counts(b.Security), c.security) || b.Retries != c.retries {
			t.Errorf("%s: got %q, security %q and %d retries", c.name, counts(b.Items), counts(b.Security), b.Retries)
		}
	}
}

func TestAnItemSpansItsRowsInAnyOrderAndALimitKeepsTheTotals(t *testing.T) {
	b := group(t, `{kind: "reported", request: "Split", reason: "other", note: "newer", node: "cart", principal: "agent", timestamp: 9},
		{kind: "reported", request: "split", reason: "other", note: "older", node: "home", principal: "agent", timestamp: 4},
		{kind: "dead-end", node: "help"}`)
	testvalue.Want(t, "the top item", b.Top(1), `{items: [{kind: "reported", reason: "other", request: "Split", note: "newer", count: 2,
		firstSeen: 4, lastSeen: 9, pages: ["cart", "home"], principals: ["agent"]}], itemsTotal: 2, security: [], securityTotal: 0, retries: 0}`)
}

func TestWhatIsNotAListOfGapsIsRefused(t *testing.T) {
	for literal, mention := range map[string]string{`"rows"`: "array", `[{kind: "dead-end"}, null]`: "row 2", `[{kind: "transition"}]`: "row 1"} {
		_, err := backlog.Read(testvalue.Parse(literal))
		if err == nil {
			t.Fatalf("%s was read", literal)
		}
		testvalue.WantMention(t, literal, err.Error(), mention)
	}
}
