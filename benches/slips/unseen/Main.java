import java.util.*;

public class Main {
    static int[] dx = {0, 1, 0, -1};
    static int[] dy = {1, 0, -1, 0};

    static boolean hits(List<int[]> snake, int x, int y) {
        for (int i = 0; i < snake.size(); i++) {
            if (snake.get(i)[0] == x && snake.get(i)[1] == y) return true;
        }
        return false;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        int[][] map = new int[n][n];
        int k = in.nextInt();
        for (int i = 0; i < k; i++) {
            int a = in.nextInt() - 1;
            int b = in.nextInt() - 1;
            map[a][b] = 1;
        }
        Map<Integer, String> plan = new HashMap<>();
        int l = in.nextInt();
        for (int i = 0; i < l; i++) plan.put(in.nextInt(), in.next());

        List<int[]> snake = new ArrayList<>();
        snake.add(new int[] {0, 0});
        int x = 0, y = 0, d = 0, time = 0;
        while (true) {
            time++;
            x += dx[d];
            y += dy[d];
            if (x < 0 || y < 0 || x >= n || y >= n || hits(snake, x, y)) break;
            snake.add(new int[] {x, y});
            if (map[x][y] == 1) {
                map[x][y] = 0;
            } else {
                snake.remove(0);
            }
            if (plan.containsKey(time)) {
                if (plan.get(time).equals("D")) d = (d + 1) % 4;
                else d = (d + 3) % 4;
            }
        }
        System.out.println(time);
    }
}
