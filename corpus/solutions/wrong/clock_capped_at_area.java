import java.io.*;
import java.util.*;

public class Main {
    static int second;
    static boolean[][] apple = new boolean[102][102], covered = new boolean[102][102];
    static char[] turn = new char[10001];

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(in.readLine());
        for (int k = Integer.parseInt(in.readLine()); k > 0; k--) {
            String[] words = in.readLine().split(" ");
            apple[Integer.parseInt(words[0])][Integer.parseInt(words[1])] = true;
        }
        for (int l = Integer.parseInt(in.readLine()); l > 0; l--) {
            String[] words = in.readLine().split(" ");
            turn[Integer.parseInt(words[0])] = words[1].charAt(0);
        }

        int[] down = {0, 1, 0, -1}, right = {1, 0, -1, 0};
        Deque<int[]> body = new ArrayDeque<>();
        int row = 1, column = 1, heading = 0;
        while (second < n * n) {
            body.addLast(new int[] {row, column});
            covered[row][column] = true;
            second++;
            row += down[heading];
            column += right[heading];
            if (row < 1 || row > n || column < 1 || column > n || covered[row][column]) break;
            if (!apple[row][column]) {
                int[] tail = body.removeFirst();
                covered[tail[0]][tail[1]] = false;
            }
            apple[row][column] = false;
            if (turn[second] != 0) heading = (heading + (turn[second] == 'D' ? 1 : 3)) % 4;
        }
        System.out.println(second);
    }
}
