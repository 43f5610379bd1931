import java.util.*;

public class Bot {
    public static void main(String[] args) {
        // Each move beats the one before it.
        List<String> moves = List.of("rock", "paper", "scissors");
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            // "start" in a new match, then their last move
            int theirs = moves.indexOf(input.nextLine());
            // Bet that they play it again.
            int mine = theirs < 0 ? new Random().nextInt(3) : (theirs + 1) % 3;
            System.out.println(moves.get(mine));
        }
    }
}
