// Counts what the other throws after each move, and beats the likeliest.
// Ideas: some opponents react to YOUR last move, so count what follows that too.
// Let old throws count for less. If you keep losing, change your plan.
import java.util.*;

public class Bot {
    // Each beats the one before it.
    static final List<String> MOVES = List.of("rock", "paper", "scissors");

    public static void main(String[] args) {
        int[][] counts = new int[3][3]; // counts[a][b]: how often they threw b after a
        int before = -1;

        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            String line = input.nextLine(); // "start" in a new match, then their last move, or "none"
            if (line.equals("start")) counts = new int[3][3];
            int last = MOVES.indexOf(line);
            if (last < 0) {
                before = -1;
                System.out.println("rock");
                continue;
            }

            if (before >= 0) counts[before][last]++;
            before = last;

            int guess = last; // with nothing to go on, bet that they throw it again
            for (int move = 0; move < 3; move++) {
                if (counts[last][move] > counts[last][guess]) guess = move;
            }
            System.out.println(MOVES.get((guess + 1) % 3));
        }
    }
}
