package tune

// shrunk draws a goal back toward the start, in the directions in which the peaks disagree. There the metric
// is flat but for the luck of the problems, and a move would not carry over to others. Where the peaks agree,
// as on the length of texts, the move is made in full.
//
// It is the mean of a Gaussian posterior. The goal is an observation with the peaks' covariance C, and the
// prior lies round the start with the variance v that the move shows on an average axis. So the move m
// becomes the x for which (C + v)x = vm.
func (l *landscape) shrunk(goal []float64, peaks []peak) []float64 {
	start, move := l.point(l.start), make([]float64, len(goal))
	for i := range move {
		move[i] = goal[i] - start[i]
	}
	if dot(move, move) == 0 {
		return goal
	}
	variance, matrix := dot(move, move)/float64(len(move)), covariance(peaks)
	for i := range move {
		matrix[i][i] += variance
		move[i] *= variance
	}
	point := solve(matrix, move)
	for i, a := range l.axes {
		if point[i] += start[i]; !a.signed {
			point[i] = max(point[i], 0)
		}
	}
	return normalized(point)
}

func covariance(peaks []peak) [][]float64 {
	mean := centre(peaks)
	matrix := make([][]float64, len(mean))
	for i := range matrix {
		matrix[i] = make([]float64, len(mean))
		for j := range mean {
			for _, p := range peaks {
				matrix[i][j] += (p.point[i] - mean[i]) * (p.point[j] - mean[j]) / float64(len(peaks))
			}
		}
	}
	return matrix
}

// solve gives the x for which matrix × x = v, by the Gauss–Seidel method. The matrix must be positive definite.
func solve(matrix [][]float64, v []float64) []float64 {
	const passes = 500
	x := make([]float64, len(v))
	for range passes {
		for i, row := range matrix {
			x[i] += (v[i] - dot(row, x)) / row[i]
		}
	}
	return x
}
