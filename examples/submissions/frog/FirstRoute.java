// Wrong: it stops at the first route that it finds. It passes the sample.
package homework;

import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class FirstRoute {
    static boolean[][] free;
    static final List<List<Integer>> route = new ArrayList<>();

    static boolean escapes(int row, int col, long stamina) {
        int cols = free[0].length;
        if (row < 0 || row >= free.length || col < 0 || col >= cols) return false;
        if (!free[row][col] || stamina < 0) return false;
        free[row][col] = false;
        route.add(List.of(row, col));
        if (row == 0 && col == cols - 1
                || escapes(row, col + 1, stamina - 1)
                || escapes(row - 1, col, stamina - 3)
                || escapes(row + 1, col, stamina)
                || escapes(row, col - 1, stamina - 1)) return true;
        route.remove(route.size() - 1);
        return false;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        free = new boolean[in.nextInt()][in.nextInt()];
        long stamina = (long) Double.parseDouble(in.next());
        for (boolean[] row : free)
            for (int col = 0; col < row.length; col++) row[col] = in.nextInt() == 1;
        System.out.println(escapes(0, 0, stamina) ? route : "Can not escape!");
    }
}
