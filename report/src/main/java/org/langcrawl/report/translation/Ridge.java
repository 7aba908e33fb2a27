package org.langcrawl.report.translation;

import java.util.Arrays;

/**
 * Weighted ridge regression with a constant term, solved over the examples since they are far fewer than their features.
 *
 * @param coefficients a prediction is the sum of each example's coefficient times its similarity, plus {@code constant}
 * @param heldOut what each example would be predicted as, had it been left out
 */
@SuppressWarnings("ArrayRecordComponent")
record Ridge(double[] coefficients, double constant, double[] heldOut) {
    /** @param similarity the examples' dot products */
    static Ridge fit(double[][] similarity, double[] targets, double[] weights) {
        int size = targets.length;
        double spread = spread(similarity);
        // A large feature that all share acts as a constant that is hardly penalised.
        double shared = 1000 * spread;
        double[][] inverse = new double[size][size];
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size; column++) {
                inverse[row][column] = similarity[row][column] + shared;
            }
            inverse[row][row] += spread / weights[row];
        }
        invert(inverse);
        double[] coefficients = new double[size];
        double[] heldOut = new double[size];
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size; column++) {
                coefficients[row] += inverse[row][column] * targets[column];
            }
            heldOut[row] = targets[row] - coefficients[row] / inverse[row][row];
        }
        return new Ridge(coefficients, shared * Arrays.stream(coefficients).sum(), heldOut);
    }

    /** The examples' mean squared distance from their centre, which sets the scale of the penalty. */
    private static double spread(double[][] similarity) {
        double own = 0;
        double all = 0;
        for (int row = 0; row < similarity.length; row++) {
            own += similarity[row][row];
            all += Arrays.stream(similarity[row]).average().orElse(0);
        }
        return Math.max(1e-6, (own - all) / similarity.length);
    }

    /** Gauss-Jordan elimination in place. The matrix is positive definite, so no rows need swapping. */
    private static void invert(double[][] matrix) {
        for (int at = 0; at < matrix.length; at++) {
            double[] pivot = matrix[at];
            double scale = 1 / pivot[at];
            pivot[at] = 1;
            Arrays.setAll(pivot, column -> pivot[column] * scale);
            for (int other = 0; other < matrix.length; other++) {
                if (other != at) {
                    double[] row = matrix[other];
                    double factor = row[at];
                    row[at] = 0;
                    for (int column = 0; column < row.length; column++) {
                        row[column] -= factor * pivot[column];
                    }
                }
            }
        }
    }
}
