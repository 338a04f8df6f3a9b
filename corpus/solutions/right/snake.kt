import kotlin.system.exitProcess

var second = 0

fun main() {
    val n = readLine()!!.toInt()
    val apples = List(readLine()!!.toInt()) { readLine()!!.split(" ").map(String::toInt) }.toMutableSet()
    val turns = List(readLine()!!.toInt()) { readLine()!!.split(" ") }.associate { it[0].toInt() to it[1] }

    val body = java.util.ArrayDeque(listOf(listOf(1, 1)))
    var step = 0 to 1
    while (true) {
        second++
        val head = listOf(body.first()[0] + step.first, body.first()[1] + step.second)
        if (head.any { it !in 1..n } || head in body) {
            println(second)
            exitProcess(0)
        }
        body.addFirst(head)
        if (!apples.remove(head)) body.removeLast()
        when (turns[second]) {
            "D" -> step = step.second to -step.first
            "L" -> step = -step.second to step.first
        }
    }
}
