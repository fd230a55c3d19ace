// Package ledger keeps numbered rows in order, dropping the oldest past a limit.
package ledger

import (
	"slices"
	"strconv"
	"strings"
)

// Log is a list of rows numbered from 0. A row keeps its number when earlier ones are dropped.
// The zero Log is empty and has no limit.
type Log[T any] struct {
	// Limit is the most rows to keep, or 0 for all.
	Limit int
	// rows is a window on array.
	rows, array []T
	dropped     int
}

// Next returns the number that the next row will get, which is also how many were ever added.
func (l *Log[T]) Next() int { return l.dropped + len(l.rows) }

// Dropped returns how many rows were dropped, which is also the number of the oldest one kept.
func (l *Log[T]) Dropped() int { return l.dropped }

// Append adds a row. If that pushes the oldest out, it returns that one.
func (l *Log[T]) Append(row T) (oldest T, dropped bool) {
	if len(l.rows) == cap(l.rows) {
		l.makeRoom()
	}
	l.rows = append(l.rows, row)
	if l.Limit == 0 || len(l.rows) <= l.Limit {
		return oldest, false
	}
	return l.Shift(), true
}

// makeRoom moves the rows back to the start of their array if they fill little of it, and otherwise doubles that.
// So a log that is at its limit allocates nothing.
func (l *Log[T]) makeRoom() {
	count := len(l.rows)
	if 3*count >= 2*len(l.array) {
		l.array = make([]T, 2*count+8)
	}
	copy(l.array, l.rows)
	clear(l.array[count:])
	l.rows = l.array[:count]
}

// Len returns how many rows are kept.
func (l *Log[T]) Len() int { return len(l.rows) }

// Shift drops the oldest row and returns it. The log must not be empty.
func (l *Log[T]) Shift() (oldest T) {
	oldest, l.rows[0] = l.rows[0], oldest
	l.rows = l.rows[1:]
	l.dropped++
	return oldest
}

// SkipTo makes n the number of the next row, unless that is behind. Rows have no gaps, so a skip drops them all.
func (l *Log[T]) SkipTo(n int) {
	if n > l.Next() {
		l.rows, l.array, l.dropped = nil, nil, n
	}
}

// Restore puts a stored row back under its number, and reports whether it did. One that was dropped stays out.
func (l *Log[T]) Restore(n int, row T) bool {
	l.SkipTo(n)
	if n < l.Next() {
		return false
	}
	l.Append(row)
	return true
}

// Numbers returns those of the kept rows.
func (l *Log[T]) Numbers() []int {
	numbers := make([]int, len(l.rows))
	for i := range numbers {
		numbers[i] = l.dropped + i
	}
	return numbers
}

// At returns row n, if it is kept.
func (l *Log[T]) At(n int) (row T, kept bool) {
	if n < l.dropped || n >= l.Next() {
		return row, false
	}
	return l.rows[n-l.dropped], true
}

// Rows returns the kept rows, oldest first. The slice is valid until the next Append.
func (l *Log[T]) Rows() []T { return l.rows }

// From returns the last of Rows: those whose key is at least lowest. Keys must never fall from one row to the next.
func (l *Log[T]) From(lowest int, key func(T) int) []T {
	first, _ := slices.BinarySearchFunc(l.rows, lowest, func(row T, lowest int) int { return key(row) - lowest })
	return l.rows[first:]
}

// ID joins a name and a number as "name#n".
func ID(name string, n int) string {
	var digits [20]byte
	return name + "#" + string(strconv.AppendInt(digits[:0], int64(n), 10))
}

// SplitID is the inverse of ID.
func SplitID(id string) (name string, n int, ok bool) {
	at := strings.LastIndexByte(id, '#')
	if at < 0 {
		return "", 0, false
	}
	number, err := strconv.ParseUint(id[at+1:], 10, 53)
	return id[:at], int(number), err == nil
}
