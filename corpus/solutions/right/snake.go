package main

import (
	"bufio"
	"fmt"
	"os"
)

type cell struct{ row, column int }

func main() {
	in := bufio.NewReader(os.Stdin)
	var n, count int
	apples, turns := map[cell]bool{}, map[int]string{}
	for fmt.Fscan(in, &n, &count); count > 0; count-- {
		var apple cell
		fmt.Fscan(in, &apple.row, &apple.column)
		apples[apple] = true
	}
	for fmt.Fscan(in, &count); count > 0; count-- {
		var x int
		var letter string
		fmt.Fscan(in, &x, &letter)
		turns[x] = letter
	}

	head, step := cell{1, 1}, cell{0, 1}
	body, covered := []cell{head}, map[cell]bool{head: true}
	for second := 1; ; second++ {
		head = cell{head.row + step.row, head.column + step.column}
		if head.row < 1 || head.row > n || head.column < 1 || head.column > n || covered[head] {
			fmt.Println(second)
			return
		}
		body, covered[head] = append(body, head), true
		if !apples[head] {
			covered[body[0]], body = false, body[1:]
		}
		delete(apples, head)
		switch turns[second] {
		case "D":
			step = cell{step.column, -step.row}
		case "L":
			step = cell{-step.column, step.row}
		}
	}
}
