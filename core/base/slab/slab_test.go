package slab

import "testing"

func TestEveryRowIsZeroedAndItsOwn(t *testing.T) {
	var numbers Slab[int]
	var rows []*int
	for n := 1; n <= 5*largestBatch; n++ {
		row := numbers.New()
		if *row != 0 {
			t.Fatalf("row %d starts as %d", n, *row)
		}
		*row, rows = n, append(rows, row)
	}
	for i, row := range rows {
		if *row != i+1 {
			t.Errorf("row %d was overwritten with %d", i+1, *row)
		}
	}
}
