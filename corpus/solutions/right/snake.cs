using System;
using System.Collections.Generic;
using System.Linq;

class Program
{
    static int second;

    static void Main()
    {
        int n = int.Parse(Console.ReadLine());
        var apples = new HashSet<(int, int)>();
        for (int k = int.Parse(Console.ReadLine()); k > 0; k--)
        {
            int[] cell = Console.ReadLine().Split(' ').Select(int.Parse).ToArray();
            apples.Add((cell[0], cell[1]));
        }
        var turns = new Dictionary<int, string>();
        for (int l = int.Parse(Console.ReadLine()); l > 0; l--)
        {
            string[] words = Console.ReadLine().Split(' ');
            turns[int.Parse(words[0])] = words[1];
        }

        var body = new Queue<(int, int)>();
        var (row, column, down, right) = (1, 1, 0, 1);
        while (true)
        {
            body.Enqueue((row, column));
            second++;
            (row, column) = (row + down, column + right);
            if (row < 1 || row > n || column < 1 || column > n || body.Contains((row, column))) break;
            if (!apples.Remove((row, column))) body.Dequeue();
            if (turns.TryGetValue(second, out string letter))
                (down, right) = letter == "D" ? (right, -down) : (-right, down);
        }
        Console.WriteLine(second);
    }
}
